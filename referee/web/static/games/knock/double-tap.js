// The second half of a double tap lands on whatever the first has put there: the next player's card, or "Je passe".
const SOON_MS = 450;
const NEAR_PX = 24;
const REPEATABLE = ".rank-picker button, #undo"; // two kings are counted with two taps

/** For as long as `screen` is on the page. */
export function ignoreDoubleTaps(screen) {
  let first; // undefined until this screen has had a tap
  function filter(event) {
    if (!screen.isConnected) return removeEventListener("click", filter, true);
    if (!event.detail) return; // a key
    const { timeStamp, clientX, clientY, target } = event;
    const second = first && timeStamp - first.timeStamp < SOON_MS && Math.hypot(clientX - first.clientX, clientY - first.clientY) < NEAR_PX;
    if (second || (first !== null && event.detail > 1)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      first = target.closest("button") && !target.closest(REPEATABLE) ? { timeStamp, clientX, clientY } : null;
    }
  }
  addEventListener("click", filter, true);
}
