name: Fate
text: Four Fate dice and a skill, against a number or another roll.

# The six approaches. Skills work too: put them on a sheet under “skills”.
stats: { careful: 0, clever: 0, flashy: 0, forceful: 0, quick: 0, sneaky: 0 }

derived:
  refresh: 3
  defense: athletics or fight or атлетика or драка or ask
  stress boxes: 6
  # A nameless foe takes none. Give one who matters “consequences: 1”.
  consequences: hero

rests: { scene: rest, session: day }

meters:
  fate points: { start: refresh, refill: session, refilled: 'max(fate_points, refresh)' }
  stress: { max: stress_boxes, refill: scene }
  mild: { max: 1, while: mild }
  moderate: { max: 1, while: moderate }
  severe: { max: 1, while: severe }

# What stress cannot hold goes to the lightest free consequences that can: 2, 4 and 6 shifts.
damage:
  meters: [stress]
  results:
    Absorbed: not left
    Taken out: { when: not consequences or left > 12 - 2 * mild - 4 * moderate - 6 * severe, status: down, say: Taken out. }
    Mild: { when: left <= 2 and not mild, change: { mild: +1 } }
    Moderate: { when: left <= 4 and not moderate, change: { moderate: +1 } }
    Mild and moderate: { when: left <= 6 and not mild and not moderate, change: { mild: +1, moderate: +1 } }
    Severe: { when: left <= 6, change: { severe: +1 } }
    Mild and severe: { when: left <= 8 and not mild, change: { mild: +1, severe: +1 } }
    Moderate and severe: { when: left <= 10, change: { moderate: +1, severe: +1 } }
    All three: { change: { mild: +1, moderate: +1, severe: +1 } }

moves:
  Overcome:
    text: Get past what stands in the way.
    dice: 4dF
    options: &invoke
      invoke: { text: An aspect adds 2 for a fate point., most: fate_points, bonus: 2, change: { fate points: -1 } }
      second invoke: { text: Another aspect adds 2 for a fate point., most: fate_points > 1, bonus: 2, change: { fate points: -1 } }
      free invoke: { text: An aspect adds 2., most: 9, bonus: 2 }
    results: &outcomes
      Success with style: total >= target + 3
      Success: total > target
      Tie: total == target
      Failure:

  Create an Advantage:
    text: Make an aspect, or find one, to invoke later.
    dice: 4dF
    options: *invoke
    results: *outcomes

  Attack:
    text: The foe rolls to defend, and takes the difference as stress.
    dice: 4dF
    target: 4dF + foe.defense
    options: *invoke
    results:
      Success with style: { when: total >= target + 3, tone: good, deals: total - target }
      Success: { when: total > target, tone: good, deals: total - target }
      Tie: total == target
      Failure: { tone: bad }

  Defend:
    text: Stop an attack or an advantage, against its total.
    dice: 4dF
    options: *invoke
    results: *outcomes

# How books word this game's rolls.
phrases:
  # With no word of the ladder, this is a modifier.
  ignore: [a/an/gets/gains/adds/against + <number> opposition/difficulty]
  'roll: (Overcome, <stat>) vs <level>':
    - <level> <stat> (overcome) roll/check/action
    - <stat> (overcome) (roll/check/action) , against/vs/at (.) (a) <level>
    - overcome (roll/action) with/using <stat> , against/vs/at (.) (a) <level>
    - брос*/проверк*/преодолени* <stat> , против/со/с <level>
  'roll: (Overcome) vs <level>':
    - overcome (roll/action) , against/vs/at (.) (a) <level>
    - <level> overcome/obstacle/opposition/difficulty (roll/action)
    - преодолени* , против/со/с <level>
  level:
    - (difficulty/opposition/сложност*) (of) (<rung>) + <number>
    - difficulty/opposition/сложност* (of) <number>
  rung: [average/fair/good/great/superb/fantastic/epic/legendary]

names:
  scene: [сцена, новая сцена]
  session: [сессия, новая сессия]
  careful: [Аккуратность, Осторожность]
  clever: [Ум, Ума]
  flashy: [Эффектность]
  forceful: [Сила]
  quick: [Проворство, Быстрота]
  sneaky: [Хитрость, Скрытность]
