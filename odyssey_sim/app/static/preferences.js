// What a person last looked at or chose. No work is kept here, since a browser may refuse or forget.

export function remembered(key, usual) {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? usual;
  } catch {
    return usual;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // A private window may refuse, and everything else still works.
  }
}
