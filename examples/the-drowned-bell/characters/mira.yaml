name: Mira Vale
aliases: [Sparrow]
backstory: A locksmith's runaway apprentice, who has picked locks for a living ever since. Her quick tongue gets her out of most things, but not out of her fear of deep water.
portrait: pictures/mira.svg
backgrounds:
  picked locks: 2
  quick tongue: 1
  fear of deep water: -2
class: Rogue
stats: { forceful: 1, agile: 3, insightful: 1, charming: 1 }
health: 4
maxHealth: 4
recipe: Uglollaweed
doses: 3
xp: 0
tracks:
  Sanity: 1
