/** A pointer that moves this far from its last press has been aimed again. */
const MOVE_THRESHOLD_PX = 64;

/** The latest two presses, newest first. A key press or a pointer movement clears them. */
let recentPresses: PointerEvent[] = [];

function recordPress(event: PointerEvent): void {
  recentPresses = [event, ...recentPresses.slice(0, 1)];
}

function clearPresses(): void {
  recentPresses = [];
}

function recordMove({ clientX, clientY }: PointerEvent): void {
  const [press] = recentPresses;
  if (press && Math.hypot(clientX - press.clientX, clientY - press.clientY) > MOVE_THRESHOLD_PX)
    clearPresses();
}

addEventListener('pointerdown', recordPress, { capture: true });
addEventListener('pointermove', recordMove, { capture: true });
addEventListener('keydown', clearPresses, { capture: true });

export const getRecentPresses = (): readonly PointerEvent[] => recentPresses;
