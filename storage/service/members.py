"""Who has been let in: people by invitation, groups by one of those people."""

import hashlib
import secrets
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select, update
from sqlmodel import col

from storage.database import Database
from storage.service.tables import GroupRow, InvitationRow, MemberRow

INVITATION_DAYS = 7

_MEMBER = select(MemberRow).where(col(MemberRow.id) == bindparam("which"))
_GROUP = select(GroupRow).where(col(GroupRow.id) == bindparam("which"))


class Member(NamedTuple):
    id: int
    name: str
    owner: bool


class Group(NamedTuple):
    id: int
    title: str
    sponsor: int


class Members:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get(self, user: int) -> Member | None:
        row = self._db.execute(_MEMBER, {"which": user}).first()
        return Member._make(row) if row else None

    def all(self) -> list[Member]:
        return [Member._make(row) for row in self._db.execute(select(MemberRow))]

    def remove(self, user: int) -> None:
        self._db.execute(delete(MemberRow).where(col(MemberRow.id) == user))

    def forget_name(self, chat: int) -> None:
        self._db.execute(update(MemberRow).where(col(MemberRow.id) == chat).values(name=""))
        self._db.execute(update(GroupRow).where(col(GroupRow.id) == chat).values(title=""))

    def invite(self, now: int, owner: bool = False) -> str:
        """A code that works once. Only its digest is kept, so a backup lets nobody in."""
        code = secrets.token_urlsafe(18)
        self._db.execute(delete(InvitationRow).where(col(InvitationRow.expires) <= now))
        row = {"digest": _digest(code), "expires": now + INVITATION_DAYS * 86400, "owner": owner}
        self._db.execute(insert(InvitationRow), row)
        return code

    def redeem(self, code: str, user: int, name: str, now: int) -> bool:
        this = col(InvitationRow.digest) == _digest(code)
        valid = select(col(InvitationRow.owner)).where(this, col(InvitationRow.expires) > now)
        owner = self._db.execute(valid).scalar()
        if owner is None:
            return False
        self._db.execute(delete(InvitationRow).where(this))
        if owner:
            self.withdraw_owner_invitations()
        self._db.execute(insert(MemberRow), Member(user, name, owner)._asdict())
        return True

    def withdraw_owner_invitations(self) -> None:
        self._db.execute(delete(InvitationRow).where(col(InvitationRow.owner)))

    def group(self, chat: int) -> Group | None:
        row = self._db.execute(_GROUP, {"which": chat}).first()
        return Group._make(row) if row else None

    def groups_of(self, sponsor: int) -> list[Group]:
        theirs = select(GroupRow).where(col(GroupRow.sponsor) == sponsor)
        return [Group._make(row) for row in self._db.execute(theirs)]

    def admit_group(self, group: Group) -> None:
        self._db.execute(insert(GroupRow).prefix_with("OR REPLACE"), group._asdict())


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()
