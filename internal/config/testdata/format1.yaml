# A sample that every later release must read.
format: 1
game: cellularena
games: 20000
check_games: 500
seed: -9007199254740993
time_scale: 2.5
duels: true
opponent:
  - shipped
  - cmd:python3 my_bot.py
freeze: [organ, voronoi]
