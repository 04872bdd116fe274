name: Tam Heron
backstory: Fen-born, ordained in the city, and trusted in neither. Tam has given the last rites in half the parish, and cannot lie even to the dying.
portrait: pictures/tam.svg
backgrounds:
  fen-born: 2
  last rites: 2
  cannot lie: -2
class: Cleric
stats: { forceful: 2, agile: 1, insightful: 1, charming: 2 }
health: 4
maxHealth: 4
xp: 0
tracks:
  Sanity: 0
