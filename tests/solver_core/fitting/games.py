"""The heroes of five shipped games."""

from solver_core.model import Physics

PIRATE = Physics(tile=64, run=200, jump=900, gravity=1300, body_width=34, body_height=60)
FLAME = Physics(tile=32, run=200, jump=360, gravity=600, max_fall=150)
ALIEN = Physics(tile=128, run=600, jump=1200, gravity=3600, body_width=107, body_height=147)
ELEMENTAL = Physics(tile=70, run=210, jump=500, gravity=1200, body_width=30, body_height=75)
FIREFIGHTER = Physics(tile=16, run=80, jump_height=56, time_to_apex=0.35)
HEROES = (PIRATE, FLAME, ALIEN, ELEMENTAL, FIREFIGHTER)
