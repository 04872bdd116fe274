import * as files from '../../src/core/2-model/campaign/files';
import * as verb from '../../src/core/2-model/module/verb';
import * as inline from '../../src/core/2-model/notes/inline';
import * as note from '../../src/core/2-model/notes/note';
import * as record from '../../src/core/2-model/notes/record';
import * as lines from '../../src/core/2-model/notes/record-lines';
import * as form from '../../src/core/2-model/prompts/form';
import * as print from '../../src/core/2-model/prompts/print';
import * as prompt from '../../src/core/2-model/prompts/prompt';
import * as resume from '../../src/core/3-play/actions/resume';
import * as posted from '../../src/core/5-show/dashboard/dashboard';
import { RULES } from '../../src/modules';

/** The core's readers and printers, with the built-in rules already handed to them. */

export { RULES };

const ruled = (work) => (value) => work(value, RULES);

export const findPrompts = ruled(inline.findPrompts);
export const formOf = ruled(form.formOf);
export const kindOf = ruled(files.kindOf);
export const optionsOf = ruled(form.optionsOf);
export const parsePrompt = ruled(prompt.parsePrompt);
export const postedAction = ruled(posted.postedAction);
export const printEvent = ruled(lines.printEvent);
export const printPrompt = ruled(print.printPrompt);
export const readAction = ruled(inline.readAction);
export const readBlock = ruled(record.readBlock);
export const readTyped = ruled(inline.readTyped);
export const resumeRecords = (scene) => resume.resumeRecords(scene, { rules: RULES });
export const schemaOf = ruled(files.schemaOf);
export const titleOf = ruled(verb.titleOf);
export const verbFor = ruled(verb.verbFor);
export const verbWords = () => form.verbWords(RULES);
export const readNote = (text, previous) => note.readNote(text, previous ?? RULES);
export const readFile = (kind, path, text) => files.readFile(kind, path, text, RULES);
export const printRecord = (number, action, events) => record.printRecord(number, action, events, RULES);
