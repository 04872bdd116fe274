import { FacesNeeded, KeptFaces, type Call, type Dice, type Draw } from './dice';

/** What the GM answered when real dice were asked for. */
interface TypedDraw extends Draw {
  readonly who?: string;
  readonly text: string;
}

/**
 * The dice of one action, from its first face until it is recorded, however many tries that takes. A random face is
 * never drawn twice. A typed face is offered again after Escape, and may be mended.
 */
export class ActionDice {
  /** Set when the action has been recorded, after which its faces may not be used again. */
  recorded = false;
  private readonly random: KeptFaces;
  private readonly typed: TypedDraw[] = [];
  private readonly offered: TypedDraw[] = [];

  constructor(
    random: Dice,
    private readonly isReal: (call: Call) => boolean = () => false,
  ) {
    this.random = new KeptFaces(random);
  }

  get draws(): Draw[] {
    return [...this.random.draws, ...this.typed, ...this.offered];
  }

  get canGoBack(): boolean {
    return this.typed.length > 0;
  }

  /** The dice for one try at the action. They throw `FacesNeeded` at the first real die that has no face yet. */
  fromStart(): Dice {
    const answers = new KeptFaces((count, sides, call = {}) => {
      throw new FacesNeeded(count, sides, call);
    });
    for (const draw of this.typed) answers.keep(draw);
    const [random, real] = [this.random.fromStart(), answers.fromStart()];
    return (count, sides, call = {}) => (this.isReal(call) ? real : random)(count, sides, call);
  }

  /** The faces that the GM typed for these same dice before pressing Escape, to fill the box with. */
  offerFor({ count, sides, call }: FacesNeeded): TypedDraw | undefined {
    return this.offered.find(
      (draw) => draw.sides === sides && draw.who === call.who && draw.faces.length === count + (call.ahead ?? 0),
    );
  }

  answer(needed: FacesNeeded, draw: TypedDraw): void {
    const offer = this.offerFor(needed);
    if (offer) this.offered.splice(this.offered.indexOf(offer), 1);
    this.typed.push(draw);
  }

  /** Takes back the GM's last typed faces, so that they are asked for again. */
  goBack(): void {
    this.offered.unshift(...this.typed.splice(-1));
  }

  /** Takes back all of the GM's typed faces, so that they are asked for again. */
  goBackToStart(): void {
    this.offered.unshift(...this.typed.splice(0));
  }
}
