/** Something on show that is drawn from the store. */
interface View {
  readonly redraw: () => unknown;
  readonly pace: Pace;
  readonly goesFirst: boolean;
  isStale: boolean;
  drawing?: Promise<unknown>;
}

/** A `quick` view shows results, and is drawn even during a write. A `slow` one waits until writes and typing pause. */
export type Pace = 'quick' | 'slow';

const QUIET_MS: Record<Pace, number> = { quick: 20, slow: 250 };

/** Redraws the views after a change. Changes that come close together share one redraw. */
export class Views {
  private readonly all: View[] = [];
  private readonly timers = new Map<Pace, ReturnType<typeof setTimeout>>();

  constructor(
    private readonly writesEnded: () => Promise<unknown>,
    private readonly failed: (error: unknown) => void,
  ) {}

  /** The function that this returns asks for a redraw of this view alone. The others wait for one that `goesFirst`. */
  subscribe(pace: Pace, redraw: () => unknown, goesFirst = false): () => void {
    const view: View = { redraw, pace, goesFirst, isStale: false };
    this.all.splice(goesFirst ? 0 : this.all.length, 0, view);
    return () => this.schedule(view.pace, [view]);
  }

  changed(): void {
    for (const pace of ['quick', 'slow'] as const) this.schedule(pace, this.all);
  }

  /** Draws the quick views that are stale, without waiting for quiet. */
  drawNow(): void {
    this.draw('quick');
  }

  dispose(): void {
    this.all.length = 0;
    for (const timer of this.timers.values()) clearTimeout(timer);
  }

  private schedule(pace: Pace, views: readonly View[]): void {
    const own = views.filter((view) => view.pace === pace);
    if (!own.length) return;
    for (const view of own) view.isStale = true;
    clearTimeout(this.timers.get(pace));
    this.timers.set(
      pace,
      setTimeout(() => this.draw(pace), QUIET_MS[pace]),
    );
  }

  /** A view's redraws never overlap. */
  private draw(pace: Pace): void {
    let first: Promise<unknown> | undefined;
    for (const view of this.all.filter((one) => one.pace === pace && one.isStale)) {
      view.isStale = false;
      view.drawing = Promise.all([view.drawing, first, pace === 'slow' && this.writesEnded()])
        .then(view.redraw)
        .catch(this.failed);
      if (view.goesFirst) first = view.drawing;
    }
  }
}
