"""The tables of the service database. Instants are Unix seconds."""

from sqlalchemy.orm import registry
from sqlmodel import Field, SQLModel


class ServiceTable(SQLModel, registry=registry()):
    pass


class MemberRow(ServiceTable, table=True):
    __tablename__ = "member"

    id: int = Field(primary_key=True)
    name: str
    owner: bool


class InvitationRow(ServiceTable, table=True):
    __tablename__ = "invitation"

    digest: str = Field(primary_key=True)
    expires: int
    owner: bool


class GroupRow(ServiceTable, table=True):
    __tablename__ = "household"

    id: int = Field(primary_key=True)
    title: str
    sponsor: int  # who brought the bot in


class InboxRow(ServiceTable, table=True):
    __tablename__ = "inbox"
    __table_args__ = {"sqlite_autoincrement": True}

    id: int = Field(primary_key=True)
    chat: int
    body: str
    set_aside: int | None


class ChatRow(ServiceTable, table=True):
    __tablename__ = "chat"

    id: int = Field(primary_key=True)
    due: int | None = Field(index=True)  # when its ledger next has work
    seen: int | None  # when someone last wrote in it
    mail: bool | None  # its outbox may hold something
    secret_from: int | None  # this user's next message is a password
