"""The Litestar application."""

import asyncio
import gc
import os
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from litestar import Litestar, Router
from litestar.datastructures import State
from litestar.exceptions import NotFoundException
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin

from service.api import (
    calendar,
    campaigns,
    characters,
    discord,
    documents,
    games,
    journal,
    money,
    outlook,
    probes,
    rulesets,
    rulings,
    state,
    story,
    stream,
    webhooks,
)
from service.api.calls import Service
from service.api.cors import cors_options
from service.api.direct import ON_EVERY_RESPONSE
from service.api.openapi.routes import get_openapi
from service.api.parameters import SHARED
from service.api.problems import respond_with_problem
from service.campaign_store import CampaignStore
from service.console.routes import console
from service.jobs.pool import JobPool
from service.live.hub import Hub
from service.live.shutdown import finish_late_requests, on_stop_signal
from service.server.gate import Gate
from service.server.metrics import Metrics
from service.settings import ADMIN_TOKEN, DATABASE, HOST_KEY, METRICS_TOKEN, RATE_LIMIT, Reach
from service.webhooks.client import WebhookClient
from service.webhooks.dispatcher import Dispatcher

Lifespan = Callable[[Litestar], AbstractAsyncContextManager[None]]


def _no_such_route(*_: object) -> None:
    raise NotFoundException


def create_app(
    database: str,
    admin_token: str | None = None,
    reach: Reach | None = None,
    host_key: str | None = None,
    rate_limit: int = 0,
    metrics_token: str | None = None,
    beside: Sequence[Lifespan] = (),
) -> Litestar:
    """`rate_limit` is in requests a minute, and 0 is none. `beside` runs while the database is open."""
    reach, metrics = reach or Reach(), Metrics()

    @asynccontextmanager
    async def open_store(app: Litestar) -> AsyncIterator[None]:
        with CampaignStore(database) as store:
            store.load_rulesets()
            app.state.service = service = Service(store, JobPool(store), admin_token, host_key)
            app.state.public_url = reach.public_url
            try:
                yield
            finally:
                service.reads.close()
                service.jobs.close()

    @asynccontextmanager
    async def follow_journals(app: Litestar) -> AsyncIterator[None]:
        store = app.state.service.store
        app.state.hub = hub = Hub(store.database)
        app.state.webhook_client = webhook_client = WebhookClient(reach.webhook_networks)
        dispatcher = Dispatcher(store, webhook_client)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(hub.watch())
            tasks.create_task(dispatcher.run())
            weighing = tasks.create_task(metrics.keep_weighing())
            with on_stop_signal(hub.close):
                yield
                await finish_late_requests()
            hub.close()
            dispatcher.close()
            weighing.cancel()

    one_campaign = Router(
        "/v1/campaigns/{campaign:str}",
        route_handlers=[
            *state.ROUTES,
            *calendar.ROUTES,
            *characters.ROUTES,
            *money.ROUTES,
            *documents.ROUTES,
            *games.ROUTES,
            *outlook.ROUTES,
            *journal.ROUTES,
            *story.ROUTES,
            *rulings.ROUTES,
            *campaigns.ROUTES,
            *stream.ROUTES,
            *webhooks.ROUTES,
            *discord.ROUTES,
        ],
        dependencies=SHARED,
    )
    app = Litestar(
        [*probes.ROUTES, get_openapi, *rulesets.ROUTES, *campaigns.OPEN_ROUTES, one_campaign, console()],
        lifespan=[open_store, *beside, follow_journals],
        state=State({"metrics": metrics, "metrics_token": metrics_token}),
        after_response=stream.nudge_hub,
        **cors_options(reach.cors_origins),
        exception_handlers={Exception: respond_with_problem},
        response_headers=ON_EVERY_RESPONSE,
        logging_config=None,
        openapi_config=OpenAPIConfig(
            "Questledger",
            "1",
            use_handler_docstrings=True,
            # Litestar always adds routes for its own description, which is only raw material for ours.
            render_plugins=[JsonRenderPlugin()],
            openapi_router=Router(
                "/schema", route_handlers=[], guards=[_no_such_route], include_in_schema=False
            ),
            operation_id_creator=lambda handler, *_: handler.handler_name,
        ),
    )
    # Around the router, since Litestar's own middleware never sees a request that matches no route.
    app.asgi_handler = Gate(app, metrics, rate_limit)
    return app


def app_from_environment(*beside: Lifespan) -> Litestar:
    """What each worker process runs."""
    env = os.environ
    app = create_app(
        env[DATABASE],
        env.get(ADMIN_TOKEN),
        Reach.from_environment(env),
        env.get(HOST_KEY),
        int(env.get(RATE_LIMIT, 0)),
        env.get(METRICS_TOKEN),
        beside,
    )
    # A full garbage collection would walk all that was imported, and stall every request and stream.
    gc.freeze()
    return app
