"""Opening documents that may not exist yet, and lists that are kept in pages."""

from collections.abc import Iterable

from tgbot.model.league.career import PAGE_LENGTH, ListPage, page_id
from tgbot.model.unit_of_work import D, UnitOfWork


def open_all(work: UnitOfWork, blanks: Iterable[D]) -> list[D]:
    """For each blank, the stored document, or else the blank, now added. A damaged one is left out."""
    wanted = list(blanks)
    if not wanted:
        return []
    kind, ids = type(wanted[0]), [blank.id for blank in wanted]
    work.get_many(kind, ids)
    for blank in wanted:
        if blank.key in work.documents and work.documents[blank.key] is None:
            work.add(blank)
    return work.get_many(kind, ids)


def append_all(work: UnitOfWork, additions: list[tuple[str, int, str]]) -> None:
    """Each is a list's name, its length so far, and the new item."""
    pages = {page.id: page for page in open_all(work, (ListPage(page_id(n, i)) for n, i, _ in additions))}
    for name, index, item in additions:
        if page := pages.get(page_id(name, index)):
            page.items.append(item)


def read_items(work: UnitOfWork, name: str, start: int, end: int) -> list[str]:
    ids = dict.fromkeys(page_id(name, index) for index in range(start, end))
    pages = {page.id: page.items for page in work.get_many(ListPage, ids)}
    places = ((pages.get(page_id(name, index), []), index % PAGE_LENGTH) for index in range(start, end))
    return [items[place] for items, place in places if place < len(items)]


def take_pages(work: UnitOfWork, name: str, length: int, most: int | None = None) -> tuple[list[str], int]:
    """Delete a list, or its last pages. Returns their items, and the length that is left."""
    starts = range(0, length, PAGE_LENGTH)[-most if most else 0 :]
    pages = work.get_many(ListPage, (page_id(name, start) for start in starts))
    for page in pages:
        work.delete(page)
    return [item for page in pages for item in page.items], min(starts, default=0)
