name: Reeve Aldous
role: npc
backstory: Opened the sluice thirty years ago to save the town, and let the abbey drown instead. The years have made him a practised liar with a guilty conscience.
backgrounds:
  practised liar: 4
  guilty conscience: -2
