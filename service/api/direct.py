"""A shorter way through Litestar, for the route that every command takes."""

from litestar import Request, Response
from litestar.types import ASGIApp, Receive, Scope, Send

from service.api.calls import Http
from service.api.stream import nudge_hub

ON_EVERY_RESPONSE = {"X-Content-Type-Options": "nosniff"}


def directly(app: ASGIApp) -> ASGIApp:
    """As middleware, it takes the place of `app`, which finds a handler's arguments and builds its response.

    So the handler takes only the request, and answers with bytes and no cookie. Routing, CORS, problems and
    the route's description stay Litestar's.
    """
    return _answer


async def _answer(scope: Scope, receive: Receive, send: Send) -> None:
    request: Http = Request(scope, receive, send)
    response: Response[bytes] = await scope["route_handler"].fn(request)
    own = {"Content-Type": str(response.media_type), "Content-Length": str(len(response.content))}
    named = response.headers | ON_EVERY_RESPONSE | own
    headers = [(name.lower().encode(), value.encode()) for name, value in named.items()]
    await send({"type": "http.response.start", "status": response.status_code or 200, "headers": headers})
    await send({"type": "http.response.body", "body": response.content, "more_body": False})
    await nudge_hub(request)
