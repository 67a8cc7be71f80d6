// Decisions in this browser that may be meant for this page. They count only if the reader takes them.
//
// An offer has a `kind`, the `page` that it comes from, all its `decisions`, and those that are
// `missing` here. One that `isSetAside` is listed out of the way. `answer` records that the reader
// has dealt with it, and `erase` deletes it; an offer has each only where it is possible.

class Offers {
  constructor(data, decisions) {
    this.glossaryDigest = data.glossaryDigest;
    this.decisions = decisions;
    this.store = decisions.store;
    this.page = decisions.page;
    this.clearDownloadsInGlossary();
  }

  list() {
    const offers = [...this.fromFormat1(), ...this.fromDownloads(), ...this.fromOtherPipelines()];
    return offers.filter((offer) => offer.missing.length);
  }

  take(offer, chosen) {
    this.decisions.takeOver(chosen, new Glossary(offer.decisions));
    this.decline(offer);
  }

  decline(offer) {
    offer.answer?.();
    this.decisions.refresh();
  }

  // What the reader has decided here since is newer, so it is not offered again.
  missingOf(offered) {
    const differs = (decision) => decision.verdict !== this.decisions.current.verdictOn(decision);
    return offered.filter((decision) => differs(decision) && !this.decisions.hasDecided(decision));
  }

  // Format 1 kept a whole glossary under "alsel PATH TITLE", which does not tell whose it is.
  fromFormat1() {
    const answered = this.store.read(this.store.prefix("answered"), Array.isArray);
    const isSound = (value) => value.rows.map(rowFrom).every(isDecision);
    return [...this.store.read("alsel ", isSound)].map(([name, value]) => {
      const [path, ...title] = name.split(" ");
      const decisions = this.decisions.placed(value.rows.map(rowFrom));
      if (value.glossary === this.glossaryDigest) decisions.push(...this.takenOutOf(decisions));
      const missing = this.missingOf(decisions);
      const seen = new Set(answered.get(name));
      const label = (decision) => `${decision.verdict} ${nameOf({ ...decision, source: fold(decision.source) })}`;
      return {
        kind: "format1",
        page: { path, title: title.join(" ") },
        decisions,
        missing,
        isSetAside: missing.every((decision) => seen.has(label(decision))),
        answer: () => this.store.write("answered", name, decisions.map(label)),
        erase: () => {
          localStorage.removeItem(`alsel ${name}`);
          this.store.remove("answered", name);
        },
      };
    });
  }

  // The rows of this page's glossary that a copy of it no longer has.
  takenOutOf(rows) {
    const copy = new Glossary(rows);
    const gone = this.decisions.given.rows.filter((row) => !isNote(row) && !copy.verdictOn(row));
    return gone.map((row) => ({ ...row, verdict: null }));
  }

  // A page cannot tell a row that was deleted by hand from a download that was never saved.
  fromDownloads() {
    const isOpen = (download) => !download.closed && download.page.written !== this.page.written;
    return [...this.decisions.downloads.values()].filter(isOpen).map((download) => this.fromDownload(download));
  }

  fromDownload(download) {
    const decisions = this.decisions.placed(decisionsIn(download));
    const missing = this.missingOf(decisions);
    return { kind: "download", page: download.page, decisions, missing, answer: () => this.close(download) };
  }

  // A download is kept for as long as its page may still be there to need it.
  close(download) {
    const { path, written } = download.page;
    const isReplaced = path === this.page.path && written < this.page.written;
    if (isReplaced) this.store.remove("download", written);
    else this.store.write("download", written, { ...download, closed: true });
  }

  clearDownloadsInGlossary() {
    for (const download of this.decisions.downloads.values()) {
      const isDone = download.closed || !this.fromDownload(download).missing.length;
      if (download.page.written < this.page.written && isDone) this.close(download);
    }
    this.decisions.refresh();
  }

  // A folder that is deleted and learned anew has a new identity, but its old name.
  fromOtherPipelines() {
    const isNamesake = ({ page }) => page.path === this.page.path || page.title === this.page.title;
    return this.store.otherIdentities().map((identity) => {
      const decisions = this.decisions.pendingOf(identity).filter(isNamesake);
      const missing = this.missingOf(decisions);
      return { kind: "other", page: decisions[0]?.page, decisions, missing, isSetAside: true };
    });
  }
}
