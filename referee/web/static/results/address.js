// What the page shows is in its address: ?game=ID, ?class=NAME and ?player=NAME narrow it down.

export const selection = Object.fromEntries(new URLSearchParams(location.search));

/** `path` with this selection. A null in `changes` widens it again. */
export function address(path, changes) {
  const query = String(new URLSearchParams(Object.entries({ ...selection, ...changes }).filter(([, value]) => value != null)));
  return query ? `${path}?${query}` : path;
}
