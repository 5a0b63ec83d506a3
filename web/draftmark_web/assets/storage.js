// A browser may forbid storage or run out of it, and a page must go on working.
export function stored(kind, name) {
  try {
    return JSON.parse(window[kind].getItem(name));
  } catch {
    return null;
  }
}

// Returns whether the value was kept. `null` removes it.
export function store(kind, name, value) {
  try {
    if (value === null) window[kind].removeItem(name);
    else window[kind].setItem(name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function namesIn(kind) {
  try {
    return Object.keys(window[kind]);
  } catch {
    return [];
  }
}
