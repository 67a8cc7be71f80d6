// What one tab remembers of one page through a reload. The page works without it, so failure is not reported.

function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`alsel ${location.pathname} ${name}`));
  } catch {
    return null;
  }
}

function remember(name, value) {
  try {
    sessionStorage.removeItem(`alsel ${location.pathname} ${name}`);
    sessionStorage.setItem(`alsel ${location.pathname} ${name}`, JSON.stringify(value));
  } catch {
    // blocked or full
  }
}
