"""The question bank of a set: writing it, reviewing it, and drawing exams from it."""

import asyncio
import io
import logging
import threading
import zipfile
from dataclasses import dataclass, field
from functools import cache

from aiohttp import web
from pydantic import BaseModel, Field

from bot.console.page import PAGE_SIZE, Number, Page, Workspace, download
from bot.web.shapes import read_body, read_query
from gate.errors import AskgateError, ModelError, StoreError
from gate.exams.assembly import Plan, Version, assemble, new_seed, repeats_notice
from gate.exams.bank import Bank
from gate.exams.editing import Edit
from gate.exams.exports import Format, export, record
from gate.exams.items import Difficulty, Kind, Status, UnknownQuestionError
from gate.exams.settings import ExamSettings
from gate.exams.typesetting import Header, exam_files
from gate.indexing.indexer import Indexer
from gate.store.records import Progress

page = Page()
log = logging.getLogger(__name__)

_CONTENT_TYPES = {
    Format.PDF: "application/pdf",
    Format.CSV: "text/csv",
    Format.JSON: "application/json",
    Format.GIFT: "text/plain",
}
_one_at_a_time = threading.Lock()  # writing shares the cores with live questions


class Scope(BaseModel):
    document: str = ""

    @property
    def names(self) -> list[str]:
        return [self.document] if self.document else []


class Listing(Scope):
    after: Number = 0
    search: str = ""
    kind: Kind | None = None
    status: Status = Status.READY


class Export(Scope):
    format: Format


class One(BaseModel):
    id: Number


class Change(BaseModel):
    edit: Edit | None = None
    dropped: bool | None = None


class Order(Scope):
    difficulties: dict[Difficulty, int] = {}
    kinds: dict[Kind, int] = {}
    versions: int = 1
    seed: int = Field(default_factory=new_seed)
    header: Header = Header()


@dataclass
class _Writing:
    """A set's bank, and how far the writing of it has come."""

    bank: Bank
    waiting: set[str] = field(default_factory=set)  # documents; "" stands for all
    progress: Progress = field(default_factory=lambda: Progress(0, 0))
    failure: str = ""

    def start(self, scope: Scope) -> None:
        if scope.document not in self.waiting:
            self.waiting.add(scope.document)
            self.failure = ""
            threading.Thread(target=self._write, args=[scope], name="bank").start()

    def _write(self, scope: Scope) -> None:
        try:
            with _one_at_a_time:
                self._report(Progress(0, 0))
                self.bank.build(scope.names, self._report, lambda: not threading.main_thread().is_alive())
        except Exception as error:
            log.error("%s", error, exc_info=not isinstance(error, AskgateError))
            is_public = isinstance(error, AskgateError) and not isinstance(error, StoreError | ModelError)
            self.failure = str(error) if is_public else "Writing the bank failed. The server's log says more."
        finally:
            self.waiting.discard(scope.document)

    def _report(self, progress: Progress) -> None:
        self.progress = progress


@cache
def _writing(indexer: Indexer) -> _Writing:
    return _Writing(Bank.open(ExamSettings(**dict(indexer.settings))))


def _bank(workspace: Workspace) -> Bank:
    return _writing(workspace.indexer).bank


@page.route("GET", "bank")
def listed(request: web.Request, workspace: Workspace) -> object:
    wanted, writing = read_query(request, Listing), _writing(workspace.indexer)
    work = {"writing": bool(writing.waiting), "progress": writing.progress._asdict(), "failure": writing.failure}
    items = writing.bank.items(wanted.names, list(Status))  # after `work`, so that "finished" comes with all questions
    ready = [item for item in items if item.status is Status.READY]
    matching = [
        item
        for item in items
        if item.status is wanted.status
        and wanted.kind in (None, item.kind)
        and wanted.search.casefold() in f"{item.question}\n{item.answer}".casefold()
    ]
    end = wanted.after + PAGE_SIZE
    return work | {
        "bank": [
            record(item) | {"status": item.status, "citation": item.citation} for item in matching[wanted.after : end]
        ],
        "next": end if end < len(matching) else None,
        "documents": writing.bank.document_names(),
        "counts": {name: sum(name in (item.kind, item.difficulty) for item in ready) for name in (*Difficulty, *Kind)},
        "outdated": sum(item.status is Status.OUTDATED for item in items),
    }


@page.route("POST", "bank")
async def write(request: web.Request, workspace: Workspace) -> None:
    scope, writing = await read_body(request, Scope), await asyncio.to_thread(_writing, workspace.indexer)
    if not await asyncio.to_thread(writing.bank.document_names, scope.names):
        raise web.HTTPBadRequest(text="This set holds no documents. Upload one first.")
    writing.start(scope)


@page.route("GET", "bank.{format}")
def exported(request: web.Request, workspace: Workspace) -> object:
    wanted, bank = read_query(request, Export), _bank(workspace)
    body = export(bank.items(wanted.names), wanted.format, bank.settings)
    return download(f"bank.{wanted.format}", body, _CONTENT_TYPES[wanted.format])


@page.route("PATCH", "bank/{id}")
async def change(request: web.Request, workspace: Workspace) -> None:
    id, wanted = read_query(request, One).id, await read_body(request, Change)

    def apply() -> None:
        if wanted.edit:
            _bank(workspace).edit(id, wanted.edit)
        if wanted.dropped is not None:
            _bank(workspace).set_dropped(id, wanted.dropped)

    try:
        await asyncio.to_thread(apply)
    except UnknownQuestionError as error:
        raise web.HTTPNotFound(text=str(error)) from None


@page.route("POST", "exam")
async def tried(request: web.Request, workspace: Workspace) -> object:
    """What there is to say of an exam, which its download cannot carry."""
    order = await read_body(request, Order)
    return {"seed": order.seed, "notice": repeats_notice(await asyncio.to_thread(_drawn, order, workspace))}


@page.route("POST", "exam.zip")
async def papers(request: web.Request, workspace: Workspace) -> object:
    order = await read_body(request, Order)
    return download("exam.zip", await asyncio.to_thread(_zipped, order, workspace), "application/zip")


def _drawn(order: Order, workspace: Workspace) -> list[Version]:
    plan = Plan(order.difficulties, order.kinds, order.versions, order.seed)
    return assemble(_bank(workspace).items(order.names), plan)


def _zipped(order: Order, workspace: Workspace) -> bytes:
    files = exam_files(_drawn(order, workspace), order.header, order.seed, _bank(workspace).settings)
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as zipped:
        for name, data in files.items():
            zipped.writestr(name, data)
    return archive.getvalue()
