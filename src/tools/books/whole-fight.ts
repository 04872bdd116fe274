import type { PhraseSlot, Surroundings } from '../../core/1-languages/markdown/phrases';

/**
 * A fight is offered only where the book sets its foes before the party, and then whole or not at all. Nothing tells an
 * unknown foe from any other noun, so these patterns go by the shape of the sentence. The foes that were understood
 * stand in it as `<group>`, `<one>` and `<listed>`.
 */

const either = (words: string) => `(?:${words.split(/\s+/).join('|').replaceAll('_', ' ')})`;

const FOES = '<(?:group|one|listed)>';
const AND = either(String.raw`and plus with alongside \+ <and> и с со плюс`);
const SEVERAL = either(String.raw`\d+ \d*d\d\S* \d+[-–]\d+ two three four five six seven eight nine ten eleven twelve
  dozen several pair_of дв[ае] двое три трое четыре четверо пять шесть семь восемь девять десять несколько (?:пят|шест|сем|восьм|девят|десят)и`);
const SINGLE = either('an? one another their один одна их');
const MEASURE = either(String.raw`feet foot ft miles? yards? rounds? turns? minutes? hours? days? nights? weeks? years?
  times more and the players? characters? pcs? heroes levels? hit hp xp ac str dex wil armou?r each gp damage dmg total \d+
  фут\S* раунд\S* минут\S* час\S* дн\S* хит\S* оп`);

/** Before foes that are present: the start of a clause, a verb that shows them, or a trap that they spring. */
const USHERS =
  either(String.raw`, now then here also suddenly instead later otherwise next soon meanwhile finally nearby inside
  outside (?<=^_)(?:in|on|at|behind|beyond|under|from)_(?:the_)?(?!the)\S+ are there's contains? holds? houses? hides?
  conceals? home_to lair_of encounters? meets? finds? faces? fights? sees? spots? notices? discovers? reveals? releases?
  summons? sends? attracts? stands? sits? lurks? waits? lives? sleeps? emerges? comes?
  (?:guard|attack|ambush|occupi|patroll|inhabit|protect|defend|mann|watch|block|confront|accost|approach)ed_by
  здесь тут там внутри сейчас \S+(?:[аяеюу]т|[еи]т)(?:ся)? (?:в|на|у|за|из|под)_\S+(?:_\S+[еихй])?`);
const BAND = either(
  String.raw`(?:an?_)?(?:\S+_)?(?:group|pack|band|squad|horde|gang|patrol|flock|total)_of отряд группа стая`,
);
const PRESENTED = new RegExp(`^(?: |[^<]* ${USHERS} )(?:${BAND} )?(?:or |или )?${FOES}`, 'u');

/** Words of a sentence that recalls foes, buries them, or only thinks of them. */
const ABSENT = new Set(
  `was were had did been came went saw took found fought fell ran met sent led left slew ago once formerly yesterday
  dead died killed slain slay slays defeated destroyed corpse corpses body bodies remains bones carcass carcasses
  can must could would might cannot not never no says said tells told claims rumor rumors rumour rumours legend story dream
  example statue statues painting mural carving tapestry depicts depicting depict shows tracks equals worth i we
  был была было были мертвы мертвых убиты убитых убито трупы тела останки кости может могут бы не назад например
  слух слухи говорят статуи следы`.split(/\s+/),
);

/** Any other word after a lone foe, or after a Russian name, may be the rest of a name, as in “a goblin boss”. */
const AFTER_NAME =
  either(String.raw`, \d\S* ${FOES} ${AND} in on at by from near behind inside here who that which are have
  will attack ambush wait lurk guard stand sit sleep hide block emerge appear arrive charge step come rush burst leap
  approach enter climb crawl rise patrol \S+ing в на у из за под по \S+[аяеюу]т(?:ся)?`);
const LEADS = either(String.raw`leads? leading commands? commanding rides? riding leader ведет во_главе верхом
  (?:joined|flanked|followed|accompanied|backed|escorted|commanded|ridden)_by`);

const DOUBTS = new RegExp(
  [
    // The foes did something in the past.
    `${FOES} (?:\\S+ly )?(?:\\S+[^e]ed(?= $)|\\S+[^e]ed (?:the|an?|him|her|them|us|it|through|into|away)|\\S+[аяиеы]л[иа]?(?:сь)?) `,
    // Somebody else is joined to the foes, or has a clause of their own.
    `${FOES} (?:, )?(?:and|plus|\\+|и|плюс) (?!${FOES})`,
    `${FOES}.* ${AND} (?:(?:${SINGLE}|${SEVERAL}) (?!${MEASURE} )|$)`,
    `${FOES}.* (?:,|while|as|but|beside|around|а|пока) (?:${SINGLE}) `,
    `${FOES}.* (?:while|а|пока) (?!${FOES}|the (?:party|characters|players) |they )`,
    `^(?:[^<]* ,)? ${SINGLE} (?!${BAND} )[^<]* , (?:and )?${FOES}`,
    ` ${LEADS} | , \\S+ , ${FOES}(?<!${FOES} , ${FOES})`,
    // Something else is counted in the same sentence.
    ` ${SEVERAL} (?!${MEASURE} )\\p{L}{3,} (?!${MEASURE} )`,
    `<(?:one|listed)> (?!${AFTER_NAME} |$)|<group> (?!${AFTER_NAME} )[а-я]`,
    // The foes are a kind or a choice, as in “four elementals of rating 1” and “two bats or rats”.
    `${FOES} (?:of|per|or|или) `,
  ].join('|'),
  'u',
);

/** In “two ogres or six goblins”, each side is a fight of its own. */
const OTHER_FIGHT = new RegExp(` ${SEVERAL} \\S+ (?:or|или)(?= ${FOES})| (?:or|или) ${SEVERAL} [^<]*(?= $)`, 'gu');

/** A bracket beside a number makes it a label, as in “Floor 2 (guards)”. */
const LABEL = /(?<![dкд\d])\d+[*_ ]*[()][*_ ]*\p{L}/u;

/** Whether the sentence presents the foes that were understood, and no others. `foe` finds a known one that was left out. */
export function isWholeFight({ sentence, printed, has }: Surroundings, foe?: PhraseSlot): boolean {
  const hasChoice = sentence.includes('or') || sentence.includes('или');
  const whole = ` ${sentence.join(' ')} `;
  const own = hasChoice ? whole.replace(OTHER_FIGHT, '') : whole;
  return (
    !sentence.some((word) => ABSENT.has(word)) &&
    PRESENTED.test(own) &&
    !DOUBTS.test(own) &&
    !LABEL.test(printed) &&
    !(foe && has(foe))
  );
}
