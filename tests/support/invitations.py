"""A lone lobby that has become an invitation."""

import re


async def invites(person, command="/gra", **options):
    """Returns the lobby's message, once it has become an invitation."""
    await person.says(command, **options)
    lobby = person.group.lobby
    await person.group.world.wait(125)
    assert lobby.button("Забрати запрошення"), lobby.text
    return lobby


def commitment_in(message):
    return re.search("[0-9a-f]{64}", message.text)[0]
