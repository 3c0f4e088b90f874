"""What the league's documents do when they fall due."""

from tgbot.actions.league.forgetting import erase_some
from tgbot.actions.league.reviews import offer_again
from tgbot.actions.league.seasons import end_if_due
from tgbot.actions.league.title import update_tags
from tgbot.actions.timers import when_due
from tgbot.model.league.career import Erasure
from tgbot.model.league.review import Review
from tgbot.model.league.standings import League, Season

when_due(Season)(end_if_due)
when_due(League)(update_tags)
when_due(Erasure)(erase_some)
when_due(Review)(offer_again)
