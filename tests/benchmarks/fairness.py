"""What one table's floods, upgrades and timers do to another. It reads Linux's /proc."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from statistics import median

from service.storage.tables.campaigns import CampaignTable
from tests.api import Member, serving
from tests.benchmarks.campaigns import CHECK, Campaign, seconds
from tests.benchmarks.processes import children_of, cpu_seconds, megabytes
from tests.benchmarks.rate import PURCHASE
from tests.benchmarks.wire import Wire, command, message, port_of

FLOOD, ROUNDS = 60, 5
ROLL = {"type": "roll", "expression": "d20"}
YEAR = {"type": "advance-time", "days": 365}


def _usual(job, times=51):
    return median(seconds(job) for _ in range(times))


def _flood(stack, api, campaign, route, body=None):
    """It returns once the server has taken them in. They hang up when the stack closes."""
    request = message(f"/v1/campaigns/{campaign.id}/{route}", campaign.reader, body)
    for _ in range(FLOOD):
        stack.enter_context(socket.create_connection(("127.0.0.1", port_of(api)))).sendall(request)
    time.sleep(0.3)


def _after_floods(flood, job):
    """The job's time while a flood waits, and as the first request after it has hung up."""
    during, after = [], []
    for _ in range(ROUNDS):
        with ExitStack() as stack:
            flood(stack)
            during.append(seconds(job))
        after.append(seconds(job))
    return median(during), median(after)


def _abandoned(api, wire, long, other):
    roll, advance = (partial(wire.send, command(other, body)) for body in (ROLL, YEAR))
    odds = partial(_flood, api=api, campaign=long, route="odds", body={"expression": "1d10000"})
    audits = partial(_flood, api=api, campaign=long, route="audit")
    _after_floods(audits, advance)  # Starts the children.
    figures = {}
    for label, flood, job, times in [
        ("another campaign's roll, 60 odds of 1d10000", odds, roll, 51),
        ("another campaign's advance, 60 audits", audits, advance, ROUNDS),
        ("the audited campaign's own roll, 60 audits", audits, partial(wire.send, command(long, ROLL)), 51),
    ]:
        quiet, (during, after) = _usual(job, times), _after_floods(flood, job)
        figures[f"{label} abandoned, against quiet (target 10)"] = after / quiet
        figures[f"{label} still waiting, against quiet"] = during / quiet
    return figures


def _upgrade(api, wire, long, other):
    roll, reader = partial(wire.send, command(other, ROLL)), Member(api, long.id, long.reader)

    def first_reads(count):
        CampaignTable(long.journal.database).set_stamp(long.id, "another-release:1")
        spent, rolls = cpu_seconds(api.process.pid), []
        with ThreadPoolExecutor(count) as pool:
            reads = [pool.submit(reader.sheet, "mara") for _ in range(count)]
            while not all(read.done() for read in reads):
                rolls.append(seconds(roll))
                time.sleep(0.02)
            assert all(read.result()["name"] == "Mara" for read in reads)
        return cpu_seconds(api.process.pid) - spent, max(rolls)

    quiet, (one, _), (six, slowest) = _usual(roll), first_reads(1), first_reads(6)
    return {
        "six first reads after an upgrade, in CPU time against one (target 1)": six / one,
        "another campaign's slowest roll meanwhile, ms": slowest * 1_000,
        "that, against its usual time": slowest / quiet,
    }


def _keeping_and_dropping(api, gm):
    def weigh_after(expressions):
        for expression in expressions:
            assert gm.post("odds", {"expression": expression}).status_code == 200
        return sum(megabytes(pid, "VmRSS") for pid in (api.process.pid, *children_of(api.process.pid)))

    rolls = [
        f"{n}d{sides}{keep}"
        for sides in range(4, 15)
        for n in range(4, 9)
        for keep in ("kh3", "kl2", "dl1", "dh2")
    ]
    before = weigh_after(rolls[200:])
    return {
        "memory after 200 keep-or-drop odds, against before (target 1)": weigh_after(rolls[:200]) / before
    }


def _timers(api, wire, timed, other):
    gm, roll, figures = Member(api, timed.id, timed.token), partial(wire.send, command(other, ROLL)), {}
    quiet = _usual(roll)
    for label, job in [
        ("an advance of 20 days", partial(gm.do, "advance-time", days=20)),
        ("a forecast of 20 days", partial(gm.get, "forecast", days=20)),
    ]:
        with ThreadPoolExecutor(1) as pool:
            busy, rolls = pool.submit(job), []
            while not busy.done():
                rolls.append(seconds(roll))
                time.sleep(0.005)
            busy.result()
        figures[f"another campaign's roll during {label} with 1,000 timers, against quiet"] = (
            median(rolls) / quiet
        )

    def refused(**more):
        assert gm.post("entries", YEAR | more).status_code == 422

    # The first also reads what the child stored.
    first, usual = seconds(refused), _usual(refused, ROUNDS)
    figures["refusing a year with 1,000 timers, at worst, ms (target 1,000)"] = max(first, usual) * 1_000
    figures["that refusal, against a roll"] = usual / quiet
    for field, value in ("safely", True), ("stop_on", ["death"]):
        figures[f"refusing it with {field}, ms (target 1,000)"] = (
            _usual(partial(refused, **{field: value}), ROUNDS) * 1_000
        )
    return figures


def _refused_by_pace(api, shopping):
    """A firing and its purchase are two events, and only the firing is sure."""
    gm = Member(api, shopping.id, shopping.token)

    def refused():
        assert "full after about 24 days" in gm.post("entries", {"type": "advance-time", "days": 30}).text

    worst = max(seconds(refused) for _ in range(ROUNDS))
    return {"refusing 30 days of 1,000 purchases, at worst, ms (target 1,000)": worst * 1_000}


def _with_timers(database, *commands):
    campaign = Campaign(database)
    for number in range(1_000):
        command = commands[number % len(commands)]
        campaign.do("start-timer", name=f"Bell {number}", days=1, repeat=True, command=command)
    return campaign


def measure(database):
    long, other = Campaign(database).grow_to(100_000, evenings_a_year=10), Campaign(database)
    timed = _with_timers(database, {"type": "note", "text": "Dong"}, CHECK)
    shopping = _with_timers(database, PURCHASE)
    shopping.do("adjust-money", character="mara", cents=10**9, reason="An inheritance")
    with serving(database) as api, Wire(port_of(api)) as wire:
        long.reader = Member(api, long.id, long.token).invite("reader", "wiki").token
        return (
            _abandoned(api, wire, long, other)
            | _upgrade(api, wire, long, other)
            | _timers(api, wire, timed, other)
            | _refused_by_pace(api, shopping)
            | _keeping_and_dropping(api, Member(api, other.id, other.token))
        )
