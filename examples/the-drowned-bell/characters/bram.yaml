name: Bram Oakum
backstory: A smith who cast a bell once, and still hears that it was a quarter-tone flat. The forge gave him steady nerves, and left him blunt.
portrait: pictures/bram.svg
backgrounds:
  smith: 4
  steady nerves: 1
  blunt: -1
class: Fighter
stats: { forceful: 3, agile: 1, insightful: 1, charming: 1 }
health: 4
maxHealth: 4
armor: intact
xp: 0
tracks:
  Sanity: 0
