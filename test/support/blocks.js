/** One monster, printed in each of the ways that books print one. It has armour 14, health 22 and a Dexterity of +2. */

const SCORES = ['13 (+1)', '15 (+2)', '10 (+0)', '7 (−2)', '10 (+0)', '6 (-2)'];
const STATS = ['STR', 'DEX', 'CON', 'INT', 'WIS', 'CHA'];
const row = (cells) => `| ${cells.join(' | ')} |`;
const RULE = row(STATS.map(() => ':-:'));
const HOOK = '*Melee Weapon Attack:* +4 to hit, reach 5 ft., one target. *Hit:* 7 (2d4 + 2) slashing damage.';

export const classic = (name = 'Mudlark', health = 22) => `## ${name}

*Medium undead, neutral evil*

**Armor Class** 14 (wet leather)

**Hit Points** ${health} (5d8)

**Speed** 30 ft., swim 20 ft.

${row(STATS)}
${RULE}
${row(SCORES)}

**Saving Throws** Dex +4, Con +2

**Skills** Stealth +6

**Damage Resistances** cold

**Challenge** 1 (1,200 XP)

***Low Tide.*** It knows where the river will be in an hour.

### Actions

***Boat Hook.*** ${HOOK} The target must succeed on a DC 11 Strength saving throw or be knocked prone.

***Silt (Recharge 5–6).*** Each creature in a 15-foot cone must make a DC 12 Dexterity saving throw, taking 7 (2d6) acid damage on a failed save, or half as much damage on a successful one.
`;

export const PRINTINGS = {
  'bold lines': classic(),
  'a quote': `___\n${classic()
    .replace(/\*\*(Armor|Hit Points|Speed)/g, '- **$1')
    .replace(/^/gm, '> ')}`,
  'an admonition': `\`\`\`ad-statblock\n${classic().replace('## ', 'title: ').replace('2d4 + 2', '`2d4 + 2`')}\`\`\`\n`,
  'a row that holds its name':
    '| Name | CR | HP | AC |\n|-|-|-|-|\n| Mudlark | 1 | 22 (5d8) | 14 |\n\n**STR** 13 | **DEX** 15\n\n**Hook.** +4 to hit. Hit: 2d4 + 2 slashing damage.',
  'the last of a list of labelled lines':
    '### Mudlark\n- **Looks**: wet\n- **Habitat**: marshes\n- **Gameplay**: AC 14, HP 22, DEX 15 (+2)\n\n**Hook.** +4 to hit. Hit: 2d4 + 2 slashing damage.',
  'a table of one column':
    '| Mudlark |\n|-|\n| **AC** 14 |\n| **HP** 22 |\n| **DEX** 15 |\n| Actions |\n| **Hook.** +4 to hit. Hit: 2d4 + 2 slashing damage. |',
  'a callout': classic().replace('## ', '[!monster]- ').replace(/^/gm, '> '),
  'rows of SCORE, MOD and SAVE': `### Mudlark\n- **AC:** 14 **Initiative** +2 (12)\n- **HP:** 22 (5d8)\n\n${[
    row(['', ...STATS]),
    RULE,
    row(['SCORE', 13, 15, 10, 7, 10, 6]),
    row(['MOD', '+1', '+2', '+0', '-2', '+0', '-2']),
    row(['SAVE', '+1', '+4', '+0', '-2', '+0', '-2']),
  ].join(
    '\n',
  )}\n\n#### Actions\n**_Boat Hook._** *Melee Attack Roll:* +4, reach 5 ft. *Hit:* 7 (2d4 + 2) Slashing damage, plus 2 (1d4) Slashing damage if the attack roll had Advantage.\n`,
  'columns of MOD and SAVE': `**MUDLARK**\n\nAC 14\nHP 22\n\n| | | MOD | SAVE | | | MOD | SAVE |\n|-|-|-|-|-|-|-|-|\n| Str | 13 | +1 | +1 | Dex | 15 | +2 | +4 |\n\nActions\n\nBoat Hook. ${HOOK.replace(', one', ',\none')}\n`,
  HTML: `<div class="monster"><h3>Mudlark</h3><em>Medium undead</em> <hr> <b>Armor Class</b> 14<br><b>Hit Points</b>&nbsp;22</p>\n<table>\n<tr>\n${STATS.map((one) => `<th>${one}</th>\n`).join('')}</tr>\n<tr>${SCORES.map((one) => `<td>${one}</td>`).join('')}</tr></table>\n<p><strong><em>Boat Hook.</em></strong> ${HOOK}</p></div>\n`,
  'a table of values': `# Mudlark (CR 1)\n\n| Armor Class | Hit Points | Speed |\n|-|-|-|\n| 14 | 22 (5d8) | 30 ft. |\n\nSTR 13 (+1), DEX 15 (+2)\n\n- **Boat Hook**: +4 to hit, 2d4+2 slashing\n`,
  'one line':
    '## MUDLARK\n\n_It digs._\n\n**AC** 14, **HP** 22, **ATK** 2 boat hook (near) +4 (2d4+2 + drag), **MV** near, **S** +1 **D** +2 **C** +0 **I** -2, **AL** C, **LV** 2\n',
  'a terse line':
    '`Mudlark, Size: large, HP: 22(5d8), AC: 14, Speed: 30ft [13, 15, 10, 7, 10, 6], Boat hook: +4 2d4+2 slashing`\n',
  'an infobox':
    '> [!infobox]\n> # Mudlark\n> ###### Main Info\n> | Large Beast | Unaligned |\n> |-|-|\n> | AC | 14 |\n> | Max HP | 22 |\n> | DEX | 15 |\n>\n> Boat hook +4 2d4+2\n',
  'dice spans': classic()
    .replace('+4 to hit', '`dice: d20+4` (+4 to hit)')
    .replace('7 (2d4 + 2)', '`dice: 2d4 + 2|avg` (`2d4 + 2`)'),
  'plain lines': `It was wet.Mudlark\nMedium undead, evil\nAC 14\nHP 22\nDEX 15 (+2)\nBoat Hook. ${HOOK}\n`,
  'running text': 'Something digs here. **Mudlark** (AC 5 [14], HD 5 (22 hp), DEX +2, Att 1 × boat hook +4 (2d4+2)).\n',
  Russian: `### Mudlark\n*Средняя нежить, злая*\n\n**Класс Доспеха** 14\n**Хиты** 22 (5к8)\n\n${row(['СИЛ', 'ЛОВ', 'ТЕЛ', 'ИНТ', 'МДР', 'ХАР'])}\n${RULE}\n${row(SCORES)}\n\n**Действия**\n\n**Boat Hook.** Рукопашная атака оружием: +4 к попаданию, досягаемость 5 фт., одна цель. Попадание: 7 (2к4 + 2) рубящего урона.\n`,
  'a fence in a quote':
    `\`\`\`statblock\nname: Mudlark\nac: 14\nhp: 22\nsenses: [[Darkvision]] 60 ft.\nstats: [13, 15, 10, 7, 10, 6]\nsaves:\n  - dexterity: 4\nskillsaves:\n  - stealth: 6\nactions:\n  - name: Boat Hook\n    desc: "${HOOK}"\n\`\`\``.replace(
      /^/gm,
      '> ',
    ),
};
