def categories(person):
    return [entry.category for entry in person.entries()]


async def test_one_correction_teaches_the_note_for_good(ada, world):
    await ada.say("Zorblax 12")
    await ada.press("Category")
    await ada.press("Health")
    await world.start()
    await ada.say("zorblax 7")
    assert categories(ada) == ["Health", "Health"]


async def test_a_tag_forces_a_category_and_can_make_one(ada):
    await ada.say("coffee 4 #travel")
    await ada.say("biscuits 4 #Dog")
    await ada.say("lead 9 #dog")
    assert categories(ada) == ["Travel", "Dog", "Dog"]


async def test_imported_history_teaches_too(ada):
    await ada.import_history(["2026-03-01,12,Hobbies,Zorblax"])
    await ada.say("zorblax 7")
    assert categories(ada) == ["Hobbies", "Hobbies"]


async def test_a_rename_carries_entries_keywords_and_the_budget(ada):
    await ada.say("coffee 4")
    await ada.say("/budget eating out 100")
    await ada.say("/categories rename Eating out to Treats")
    await ada.say("lunch 12")
    assert categories(ada) == ["Treats", "Treats"]
    assert "Treats: $16 of $100" in await ada.say("/budget")


async def test_categories_are_added_and_merged_by_button(ada):
    await ada.say("/categories")
    await ada.press("New category")
    await ada.say("Dog")
    await ada.say("lead 9 #dog")
    await ada.say("/categories")
    await ada.press("Dog")
    await ada.press("Merge")
    await ada.press("Shopping")
    assert categories(ada) == ["Shopping"]
    assert not any("Dog" in label for label in (await ada.say("/categories")).buttons)


async def test_every_one_of_200_categories_is_reachable(ada):
    names = {f"Kind {n}" for n in range(200)}
    await ada.import_history(f"2026-04-01,1,{name}," for name in sorted(names))
    (page,) = await ada.say("/categories")
    seen = set(page.buttons)
    while "›" in page.buttons:
        await ada.press("›", page)
        seen |= set(page.buttons)
    assert {f"🏷 {name}" for name in names} <= seen
