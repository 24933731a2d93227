// What this browser keeps for the link. Where it may keep nothing, things last as long as the page.
// Each thing has a key of its own, so that two tabs do not write over each other's.

const OURS = "vislang:";
const CHOICE = "vislang-choice:";
// Longer than any round by post, with a pause in it.
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

// A big screen takes its token off the address bar, and keeps it in the tab's history.
export const token = location.hash.slice(1) || (history.state?.token ?? "");
/** What the page shows the bot. A big screen changes it for a rematch, since loading again would end full screen. */
export const pass = { token };

const prefix = `${OURS}${token}:`;
const kept = new Map();
const stored = new Set(); // the names that have reached the storage

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // Storage is full or forbidden, or an entry is damaged.
  }
}

function readStorage(storage, start = "") {
  for (const name of stored) if (name.startsWith(start)) kept.delete(name);
  for (const key of Object.keys(storage).filter((each) => each.startsWith(OURS))) {
    withStorage(() => {
      const { at, value } = JSON.parse(storage.getItem(key));
      const name = key.slice(prefix.length);
      if (Date.now() - at > KEPT_MS) return storage.removeItem(key);
      if (!key.startsWith(prefix) || kept.has(name)) return;
      kept.set(name, value);
      stored.add(name);
    });
  }
}

withStorage(readStorage);

export const recall = (name) => kept.get(name);

/** It takes in what the link's other tabs have remembered and forgotten meanwhile. */
export function recallAll(start) {
  withStorage((storage) => readStorage(storage, start));
  return [...kept].filter(([name]) => name.startsWith(start)).map(([, value]) => value);
}

export function remember(name, value) {
  kept.set(name, value);
  stored.delete(name);
  withStorage((storage) => {
    storage.setItem(prefix + name, JSON.stringify({ at: Date.now(), value }));
    stored.add(name);
  });
}

export function forget(name) {
  kept.delete(name);
  withStorage((storage) => storage.removeItem(prefix + name));
}

/** A choice holds for every link, and does not expire. */
export function recallChoice(name) {
  let value;
  withStorage((storage) => (value = JSON.parse(storage.getItem(CHOICE + name))));
  return value;
}

export function rememberChoice(name, value) {
  withStorage((storage) => storage.setItem(CHOICE + name, JSON.stringify(value)));
}
