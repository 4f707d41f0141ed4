"""The baseline: library defaults, an engine per user, one insert, one sum and one reply."""

import os
from datetime import date
from functools import cache

from sqlmodel import Field, Session, SQLModel, create_engine, func, select
from telegram.ext import Application, MessageHandler, filters


class Expense(SQLModel, table=True):
    id: int | None = Field(default=None, primary_key=True)
    day: date
    amount: float
    note: str


@cache
def engine_of(user):
    engine = create_engine(f"sqlite:///{os.environ['MONTHEND_DATA']}/{user}.db")
    SQLModel.metadata.create_all(engine)
    return engine


async def log(update, _context):
    note, _space, amount = update.message.text.rpartition(" ")
    today = update.message.date.date()
    with Session(engine_of(update.effective_user.id)) as session:
        session.add(Expense(day=today, amount=float(amount), note=note))
        session.commit()
        this_month = select(func.sum(Expense.amount)).where(Expense.day >= today.replace(day=1))
        total = session.exec(this_month).one()
    await update.message.reply_text(f"Saved. This month: {total:.2f}")


if __name__ == "__main__":
    builder = Application.builder().token(os.environ["MONTHEND_TOKEN"])
    application = builder.base_url(f"{os.environ['MONTHEND_API_URL']}/bot").build()
    application.add_handler(MessageHandler(filters.TEXT, log))
    application.run_polling()
