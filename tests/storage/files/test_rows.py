from storage.files import read_statement

HEADER = "Date,Description,Amount\n"
FARE = "2026-01-15,Metro,-2.80\n"


def identities(statement):
    return {row.identity for row in statement.rows}


def test_two_equal_fares_stay_two_and_an_overlap_adds_only_the_new(read):
    first = identities(read(HEADER + "2026-01-14,Bakery,-3.00\n" + FARE * 2))
    second = identities(read(HEADER + FARE * 3 + "2026-01-16,Bakery,-3.00\n"))
    assert (len(first), len(second - first)) == (3, 2)


def test_saving_the_file_again_changes_no_identity(read):
    again = "Amount;Description;Date\n-2,8;METRO ;15.01.2026 9:05\n"
    assert identities(read(again)) == identities(read(HEADER + "2026-01-15 09:05:33,Metro,-2.80\n"))


def test_identities_stay_as_ledgers_have_stored_them(read):
    assert identities(read(HEADER + FARE)) == {"2026-01-15/2.8/aee684de"}


def test_a_note_is_the_payee_and_the_users_words_without_control_characters(read):
    text = "Date,Payee,Description,Notes,Amount\n2026-01-15,Inn,POS 1234 INN,birth\0day,-40\n"
    assert read(text + FARE.replace(",-", ",,,-") * 9).rows[0].note == "Inn · birthday"


def test_progress_rises_to_its_total():
    calls = []
    read_statement(
        (HEADER + FARE).encode(), progress=lambda done, total: calls.append(done / total)
    )
    assert calls == sorted(calls) and calls[0] < calls[-1] == 1
