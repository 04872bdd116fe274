name: Ilsa Quill
backstory: Expelled from the Collegium for reading old scripts aloud, footnotes and all. She sees the pattern before anyone else, but the archive dust gave her a weak chest.
portrait: pictures/ilsa.svg
backgrounds:
  old scripts: 2
  sees the pattern: 2
  weak chest: -2
class: Order Mage
stats: { forceful: 2, agile: 1, insightful: 2, charming: 1 }
health: 4
maxHealth: 4
xp: 0
tracks:
  Sanity: 0
  Marsh Fever: { boxes: 0, parts: 1 }
