// `npm run manifest` writes the modules' verbs and file patterns here, so that standby need not load the modules.
import standby from '../../../standby.json';
import { BOXED } from '../../1-languages/markdown/passages';

/** How many characters above a table its die may be named. */
export const DIE_REACH = 600;

const SIGNS = [
  // Matches a prompt, or another tool's roll.
  String.raw`\x60[\s>]*(?:${standby.verbs.join('|')}|dice(?:[+-]|-mod)?|rdm)[\s>]*:`,
  String.raw`\[\[`,
  // Matches a callout for the players.
  String.raw`\[!(?:story[\]|]|${BOXED})`,
  // Matches a fence of records.
  String.raw`[\x60~]{3}[ \t]*rollbook`,
  '<table',
  // These match a table under a die, or anything with a block id.
  String.raw`(?<!\p{L})(?:[dкд][\s*_]{0,9}[\d%f(]|w[\d%])[^\n|]{0,80}\|`,
  String.raw`(?<!\p{L})(?:roll|die|dice|бросок|кубик|кость|🎲)[^\n|]{0,12}\|`,
  String.raw`(?<![\p{L}\d])(?:\d*[dкдw](?:\d+|%)|percentile|random|roll(?:ing)? on|or roll|случайн)[^]{0,${DIE_REACH + 100}}?\n(?:[ \t>]*(?:[-*+] |[^\d\n]{0,12}\d)|[^\n|]{0,80}\|)`,
  String.raw`\^[\p{L}\d_-]+[\s|]*$`,
];
const SIGN = new RegExp(SIGNS.join('|'), 'imu');

/** Whether a note is worth reading, told without a parser. It errs towards yes. */
export function mayHoldGame(text: string): boolean {
  return SIGN.test(text);
}

const FILE = new RegExp(standby.files.map((source) => source.replace(/^\^/, '(?:^|/)')).join('|'), 'i');

/** Judges by the path alone, so that other projects' YAML never causes a folder to be read. */
export function mayBeCampaignFile(path: string): boolean {
  return FILE.test(path);
}
