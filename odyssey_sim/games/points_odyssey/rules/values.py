"""The kinds of value that the rules take, each with its range."""

from typing import Annotated

from odyssey_sim.games.points_odyssey.rules import limits
from odyssey_sim.rules.fields import decimal, pair_of, refers_to, whole

Points = Annotated[int, whole(0, 10_000_000)]
PointsPerVp = Annotated[int, whole(100, 10_000_000)]
Vp = Annotated[int, whole(0, 500)]
SkillVp = Annotated[int, whole(-500, 500)]
Percent = Annotated[int, whole(0, 100, "%")]
Discount = Annotated[int, whole(-100, 100, "%")]
Bonus = Annotated[int, whole(-100, 500, "%")]
Scale = Annotated[int, whole(0, 500, "%")]
Rate = Annotated[float, decimal(0, 50)]
TicketCount = Annotated[int, whole(0, limits.MAX_HAND)]

BankId = Annotated[str, refers_to("bank")]
AirlineId = Annotated[str, refers_to("airline")]
PartnerId = Annotated[str, refers_to("airline or hotel brand")]
ProgrammeId = Annotated[str, refers_to("programme")]
CategoryId = Annotated[str, refers_to("category")]
RouteId = Annotated[str, pair_of("city", "city", "ATL-BOS", if_same="needs two different cities")]
TicketId = Annotated[str, pair_of("city", "city", "NYC-LAX", if_same="needs two different cities")]
HotelId = Annotated[str, pair_of("city", "hotel brand", "NYC-hyatt")]
