import { cached } from '../../1-languages/cached';
import { msg, word } from '../../1-languages/message';
import { tableFaults } from '../../1-languages/tables/faults';
import { lineEnd, shifted } from '../../1-languages/text';
import { holdersNamed } from '../../2-model/campaign/campaign';
import { drawsOf, lineOf } from '../../2-model/module/line';
import type { World } from '../../2-model/module/world';
import { isRollable } from '../../2-model/notes/anchors';
import { recordNumbered, type Note, type PlacedRecord } from '../../2-model/notes/note';
import type { WrittenRecord } from '../../2-model/notes/record';
import { printEvent } from '../../2-model/notes/record-lines';
import { renumber } from '../../2-model/notes/renumber';
import { printValue, sameValue, valueKey, valueName } from '../../2-model/records/change';
import type { Finding, Fix } from '../../3-play/mending/finding';
import { typedSecretEdits } from '../../3-play/mending/reveal';
import { holds, sheetChanges } from '../../3-play/mending/sheet-edit';
import { fingerprint } from '../../3-play/scene/open-session';
import { checkPrompts } from './check-prompts';

/**
 * Everything that is wrong in a note. `world` has the scene of the `session` that its prompts record in. Only that
 * note's newest record must agree with the sheets, and the prompts of an earlier session need only be well formed.
 */
export function checkNote(note: Note, world: World, session = note): Finding[] {
  const isHistory = session !== note && note.records.length > 0;
  const prompts = isHistory ? note.prompts.filter(({ found }) => found.prompt.problem) : note.prompts;
  const tables = note.tables.filter(isRollable).flatMap(({ table, base }) =>
    tableFaults(table).map((fault) => {
      const span = shifted(fault, base);
      return { ...fault, ...span, ...(fault.from === table.from && { to: lineEnd(note.text, span.from) }) };
    }),
  );
  return [
    ...(note.fault ? [note.fault] : []),
    ...checkPrompts(note, prompts, world, session === note ? undefined : session),
    ...tables,
    ...note.leaves.flatMap(({ leaf, from }): Finding[] => [
      ...(leaf.fence?.faults ?? []).map((fault) => ({ ...fault, ...shifted(fault, from - leaf.from) })),
      ...(leaf.fence && leaf.unclosed
        ? [
            {
              from,
              to: lineEnd(note.text, from),
              severity: 'error',
              message: msg('This record block is never closed.'),
            } as const,
          ]
        : []),
    ]),
    ...note.records.flatMap(checkRecord),
    ...note.clashes.slice(0, 200).map((clash): Finding => ({
      from: clash.from,
      to: clash.from + clash.written.promptAt - 1,
      severity: 'error',
      message: msg('Another record is #{number} too.', { number: clash.written.entry.number }),
      fixes: [
        {
          title: msg('Renumber'),
          splices: renumber(note, clash, (entry) => Boolean(world.campaign.toldAs?.[fingerprint(entry)])),
        },
      ],
    })),
    ...(session === note ? [...sheetsBehind(note, world), ...typedSecrets(note, world)] : []),
  ];
}

/** Warnings for the lines of a hand-edited record that no longer add up. The record still counts as it is written. */
const auditOf = cached(({ entry: { events, rules }, lines, faults }: WrittenRecord): Finding[] => [
  ...faults.map((fault): Finding => ({
    ...fault,
    fixes: fault.from
      ? [{ title: msg('Make it a remark'), splices: [{ from: fault.from, to: fault.from, text: '// ' }] }]
      : [],
  })),
  ...events.flatMap((event, index): Finding[] => {
    const line = lines[index] ?? { from: 0, to: 0 };
    if (drawsOf(event).some(({ sides, faces }) => faces.some((face) => face < 1 || face > sides)))
      return [{ ...line, severity: 'warning', message: msg('This die cannot show that face.') }];
    const right = lineOf(event)?.recompute?.(event, events.slice(0, index), rules) ?? event;
    const text = right === event ? undefined : printEvent(right, rules);
    if (text === undefined || text === printEvent(event, rules)) return [];
    const fixes = [{ title: msg('Work it out again'), splices: [{ ...line, text }] }];
    return [
      { ...line, severity: 'warning', message: msg('This no longer adds up. Its dice give: {text}', { text }), fixes },
    ];
  }),
]);

function checkRecord({ from, written }: PlacedRecord): Finding[] {
  const moved = (fix: Fix): Fix =>
    'splices' in fix
      ? { ...fix, splices: fix.splices.map((splice) => ({ ...splice, ...shifted(splice, from) })) }
      : fix;
  return auditOf(written).map((finding) => ({
    ...finding,
    ...shifted(finding, from),
    fixes: finding.fixes?.map(moved),
  }));
}

function typedSecrets(note: Note, { campaign }: World): Finding[] {
  const edits = typedSecretEdits({ note, campaign });
  const record = edits && recordNumbered(note, edits.number);
  if (!record) return [];
  return [
    {
      from: record.from,
      to: lineEnd(note.text, record.from),
      severity: 'warning',
      message: msg('Only this record keeps the secret. The sheet does not say what the players still see.'),
      fixes: [{ title: msg('Keep the secret on the sheet'), repair: { kind: 'keepSecrets' } }],
    },
  ];
}

/** The newest record's changes that a sheet does not have, as after a crash between the two saves. */
function sheetsBehind(note: Note, { scene, campaign }: World): Finding[] {
  const record = note.records.find(({ written }) => written.entry === note.entries.at(-1));
  if (!record) return [];
  const changes = sheetChanges(record.written.entry, scene).map(({ change }) => change);
  return changes.flatMap((change): Finding[] => {
    const sheet = holdersNamed(campaign, change.who)[0]?.value;
    const line = record.written.lines[record.written.entry.events.indexOf(change)];
    const twice = changes.some((other) => other !== change && valueKey(other) === valueKey(change));
    if (
      !sheet?.path ||
      !line ||
      twice ||
      sameValue(change.before, change.after) ||
      !holds(sheet, change, change.before)
    )
      return [];
    const message = msg('The sheet of {name} still has {what} {value}.', {
      name: sheet.name,
      what: word(valueName(change)),
      value: printValue(change.before),
    });
    return [
      {
        ...shifted(line, record.from),
        severity: 'warning',
        message,
        fixes: [{ title: msg('Bring the sheet up to date'), repair: { kind: 'setValue', path: sheet.path, change } }],
      },
    ];
  });
}
