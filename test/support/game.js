import { assert } from 'chai';
import { KeptFaces } from '../../src/core/1-languages/dice/dice';
import { ENGLISH, translator } from '../../src/core/1-languages/message';
import { orRefusal, Refusal } from '../../src/core/1-languages/problem';
import { prepare } from '../../src/core/3-play/actions/play';
import { livingInNote } from '../../src/core/3-play/scene/cast';
import { carriedOver } from '../../src/core/4-workspace/carry-over';
import { CampaignFolder } from '../../src/core/4-workspace/folder';
import { inPathOrder } from '../../src/core/4-workspace/listing';
import { facesGiven, planAction, planUndoing, seenIn } from '../../src/core/4-workspace/planners';
import { planIn } from '../../src/core/4-workspace/writer';
import { FilesInMemory, ROOT } from './memory-store';
import { kindOf, readAction } from './rules';

export const t = translator(ENGLISH);
export const NOTE = 'note.md';

/** Drives a campaign of the real store. Each file is handed straight to it, so that nothing has to be awaited. */
export class Game {
  folder = new CampaignFolder(new FilesInMemory().store, ROOT);

  constructor(files = {}) {
    const texts = { [NOTE]: '', ...files };
    const paths = Object.keys(texts).sort(inPathOrder);
    const [yaml, notes] = [paths.filter(kindOf), paths.filter((path) => !kindOf(path))];
    // The files are listed at once, as the loader lists them. Each `write` would assemble the campaign again.
    this.folder.list({ ...this.folder.listing, yaml, notes });
    for (const path of yaml) this.folder.take(path, texts[path]);
    if (yaml.length) this.folder.updateLabels();
    for (const path of notes) this.write(path, texts[path]);
  }

  write(path, text) {
    this.folder.put(path, text);
    // The YAML files say which notes are sheets, and how stat blocks are labelled.
    if (kindOf(path) && this.folder.updateLabels())
      for (const [name, note] of this.notes) if (!this.folder.isRead(name)) this.folder.put(name, note.text, note);
  }

  delete(path) {
    const { listing } = this.folder;
    const without = (paths) => paths.filter((one) => one !== path);
    this.folder.list({ ...listing, yaml: without(listing.yaml), notes: without(listing.notes) });
  }

  text(path = NOTE) {
    return (this.folder.file(path) ?? this.folder.note(path)).text;
  }

  /** The YAML files by path, to be read only, as are `notes`. */
  get files() {
    return new Map(this.folder.yamlFiles.map((file) => [file.path, file]));
  }

  get notes() {
    return new Map(this.folder.listing.notes.map((path) => [path, this.folder.note(path)]));
  }

  get note() {
    return this.folder.note(NOTE);
  }

  get world() {
    return this.folder.world(this.note, NOTE);
  }

  sheet(name) {
    return this.world.campaign.sheets.find(name)[0].value;
  }

  foe(name) {
    return livingInNote(this.world.scene.ongoing.cast.get(name.toLowerCase()), this.world.campaign);
  }

  faults(path) {
    const file = this.folder.file(path);
    return this.folder.assembly
      .faultsIn(file)
      .map((fault) => ({ ...fault, text: t(fault.message), at: file.text.slice(fault.from, fault.to) }));
  }

  forecast(text) {
    const prepared = prepare(readAction(text), this.world);
    assert.equal(prepared.kind, 'plan', prepared.problem && t(prepared.problem.message));
    return prepared.plan.forecast;
  }

  /** Gives `{ record, outcome }`, or `{ code, error }` with nothing changed. `dice` is a list of faces or a Dice. */
  try(prompt, dice = [], offset) {
    return this.play(prompt, dice, { place: () => offset });
  }

  /** Plays a prompt that must work, and gives its record. */
  run(prompt, ...faces) {
    const result = this.try(prompt, faces);
    assert.isUndefined(result.error, `${prompt}: ${result.error}`);
    return result.record;
  }

  /** The prompt must be refused before any die is drawn. */
  refuses(prompt, pattern) {
    const result = this.try(prompt, () => assert.fail(`${prompt} drew a die`));
    assert.match(result.error ?? `not refused: ${result.record}`, pattern);
    assert.isDefined(result.code);
    return result;
  }

  /** Replaces the note by the one that Next Session would start. */
  nextSession() {
    const blocks = carriedOver(this.target, t);
    this.write(NOTE, blocks.find((block) => block.startsWith('```')) ?? '');
  }

  undo(number, consent = {}) {
    return this.edit((target) => planUndoing(number, consent, target));
  }

  /** `dice` are for what the old records did not roll. */
  correct(number, prompt, { dice = [], ...consent } = {}) {
    return this.play(prompt, dice, { corrects: { ...seenIn(this.note, number), ...consent } });
  }

  play(prompt, faces, request) {
    return this.edit((target) => {
      const action = typeof prompt === 'string' ? readAction(prompt) : prompt;
      const dice = Array.isArray(faces) ? facesGiven(faces) : new KeptFaces(faces).fromStart();
      const edits = planAction({ ...request, action }, { dice }, target);
      if (edits.stop) throw new Refusal({ code: 'incomplete', message: edits.stop.question.title });
      return edits;
    });
  }

  get target() {
    return { folder: this.folder, path: NOTE, note: this.note };
  }

  edit(plan) {
    const edits = orRefusal(() => planIn(this.target, plan));
    if (edits instanceof Refusal) return { ...edits.problem, error: t(edits.problem.message) };
    this.folder.put(NOTE, edits.note.text, edits.note);
    for (const [path, { text }] of edits.sheets) this.write(path, text);
    return edits;
  }
}
