// Adds up the rows of the chosen campaign, or of all, that agree in their target and in `keys`.
function totals(rows, keys, columns) {
  const scope = Number(address.get("campaign"));
  const groups = new Map();
  for (const row of rows) {
    if (scope && row.campaign !== scope) continue;
    const target = campaignById.get(row.campaign)?.target;
    const key = JSON.stringify([target, ...keys.map((name) => row[name])]);
    const group = groups.get(key);
    if (group) for (const name of columns) group[name] += row[name];
    else groups.set(key, { ...row, target });
  }
  return [...groups.values()];
}

// The shares are -1 where nobody looked.
function withShares(pass) {
  const seen = pass.runs - pass.unseen;
  const sifted = pass.cleanups + pass.beyond_cleanup;
  const changed = seen ? pass.changes / seen : -1;
  const beyond = seen && (sifted || !pass.changes) ? changed * ratio(pass.beyond_cleanup, sifted) : -1;
  const gap = !pass.runs ? "never ran" : changed === 0 ? "never changed" : beyond === 0 ? "only cleaned up" : "";
  return { ...pass, changed, beyond, gap, isSampled: seen < pass.runs, isSifted: sifted === pass.changes };
}

const GAPS = ["never ran", "never changed", "only cleaned up", ""];
const share = (value, isSampled) => (value < 0 ? "-" : (isSampled ? "~" : "") + percent(value));

// Returns the function that fills the tables for the chosen campaign.
function countTables() {
  const setPasses = table(byId("passes"), [
    textColumn("Target", "target"),
    textColumn("Pass", "pass"),
    numberColumn("Runs", (p) => p.runs),
    numberColumn("Changed", (p) => p.changed, (value, p) => share(value, p.isSampled)),
    numberColumn("Beyond clean-up", (p) => p.beyond, (value, p) => share(value, p.isSampled || !p.isSifted)),
    { title: "Tested", value: (p) => GAPS.indexOf(p.gap), show: (_, p) => (p.gap ? tag(p.gap, "never") : "yes") },
    { title: "Rewrites fired", class: "wide", value: (p) => sum(p.rewrites, "count"),
      show: (_, p) => p.rewrites.map((r) => tag(`${r.rewrite} ${whole(r.count)}`, r.count ? "" : "never")) },
  ], { empty: "No pass has run.", sortBy: 5 });
  const setUnjudged = table(byId("unjudged"), [
    textColumn("Target", "target"),
    textColumn("Reason", "reason"),
    numberColumn("Inputs", (u) => u.count),
    numberColumn("Of all", (u) => u.share, percent),
  ], { empty: "None.", sortBy: 2, descending: true });
  const setEvents = table(byId("events"), [
    textColumn("Target", "target"),
    textColumn("Event", "event"),
    numberColumn("Programs", (e) => e.count),
  ], { empty: "Nothing." });
  const setSettings = table(byId("settings"), [
    textColumn("Target", "target"),
    textColumn("Item", "pass"),
    numberColumn("Programs", (p) => p.runs),
  ], { empty: "None." });

  return () => {
    const rewrites = totals(data.rewrites, ["pass", "rewrite"], ["count"]).sort((a, b) => b.count - a.count);
    const items = totals(data.passes, ["pass"], ["runs", "changes", "unseen", "cleanups", "beyond_cleanup"])
      .sort((a, b) => a.pass.localeCompare(b.pass));
    setPasses(items.filter((item) => !item.is_setting).map((pass) => ({
      ...withShares(pass),
      rewrites: rewrites.filter((r) => r.target === pass.target && r.pass === pass.pass),
    })));
    const campaigns = data.campaigns.map((c) => ({ campaign: c.id, inputs: c.inputs }));
    const inputs = new Map(totals(campaigns, [], ["inputs"]).map((c) => [c.target, c.inputs]));
    setUnjudged(totals(data.unjudged, ["reason"], ["count"])
      .map((u) => ({ ...u, share: ratio(u.count, inputs.get(u.target)) })));
    for (const [id, setRows, rows] of [
      ["settings", setSettings, items.filter((item) => item.is_setting)],
      ["events", setEvents, totals(data.events, ["event"], ["count"])],
    ]) {
      setRows(rows);
      byId(id).parentNode.hidden = !rows.length;
    }
  };
}

// Compilers differ in speed by orders of magnitude, so no chart has two of them.
function byTarget(campaigns) {
  const targets = [...new Set(campaigns.map((c) => c.target))].sort();
  return targets.map((target) => [target, campaigns.filter((c) => c.target === target)]);
}

function timelineCharts({ id, target }) {
  const samples = data.samples.filter((sample) => sample.campaign === id);
  if (!samples.length) return [];
  // The last sample may follow the one before it too closely to give a rate.
  const rates = [];
  let last = { seconds: 0, cpu_seconds: 0, programs: 0 };
  for (const now of samples) {
    if (rates.length && now.seconds - last.seconds < 0.5) continue;
    rates.push([now.seconds, ratio(now.programs - last.programs, now.cpu_seconds - last.cpu_seconds)]);
    last = now;
  }
  const line = (title, points) => lineChart(`${target}, campaign ${id}: ${title}`, points);
  return [html("div", { class: "charts" },
    line("programs per CPU-second", rates),
    line("findings", [[0, 0], ...samples.map((s) => [s.seconds, s.findings])]),
    line("largest worker, MiB", samples.map((s) => [s.seconds, s.worker_bytes / 2 ** 20])))];
}

function showTimeline() {
  const chosen = campaignById.get(Number(address.get("campaign")));
  const latest = byTarget(data.campaigns.filter((c) => c.programs)).map(([, all]) => all.at(-1));
  const charts = (chosen ? [chosen] : latest).flatMap(timelineCharts);
  byId("timeline").replaceChildren(...charts.length ? charts : [html("p", { class: "faint" }, "Nothing was measured.")]);
}

function showCampaigns() {
  const discoveries = new Map();
  for (const f of findings) discoveries.set(f.firstCampaign, (discoveries.get(f.firstCampaign) ?? 0) + 1);
  const newIn = (c) => discoveries.get(c.id) ?? 0;
  const rateOf = (c) => ratio(c.programs, c.cpu_seconds);
  for (const [target, campaigns] of byTarget(data.campaigns)) {
    const bars = (title, value) => barChart(`${target}: ${title}`, campaigns.slice(-200).map((c) => [c.id, value(c)]));
    byId("history").append(html("div", { class: "charts" },
      bars("programs per CPU-second", rateOf), bars("findings hit", (c) => c.findings), bars("new findings", newIn)));
  }
  const started = (c) => new Date(c.started * 1000).toISOString().slice(0, 19).replace("T", " ");
  table(byId("campaigns"), [
    numberColumn("Id", (c) => c.id, String),
    { title: "Started (UTC)", value: started },
    textColumn("Engine", "engine"),
    textColumn("Target", "target"),
    textColumn("Commit", "git_commit"),
    textColumn("Seed", "seed"),
    textColumn("Shard", "shard"),
    numberColumn("Seconds", (c) => c.seconds, rate),
    numberColumn("Programs", (c) => c.programs),
    numberColumn("Per CPU-s", rateOf, rate),
    numberColumn("Findings", (c) => c.findings),
    numberColumn("New", newIn),
  ], {
    empty: "No campaigns.",
    sortBy: 1,
    descending: true,
    details: (c) => [
      part("Arguments", c.command),
      part("Versions", `passfuzz ${c.version}; ${c.target} ${c.target_version ?? ""}`),
    ],
  })(data.campaigns);
  for (const c of data.campaigns)
    byId("scope").append(html("option", { value: c.id }, `campaign ${c.id}: ${c.target}, ${started(c)}`));
}

function showTotals() {
  const { campaigns } = data;
  const count = (status) => countLink(findings.filter(STATUSES[status]).length, { status });
  byId("database").textContent = data.database;
  byId("totals").append(...[
    ["Open", count("open")],
    ["New", count("new")],
    ["Regressed", count("regressed")],
    ["Fixed", count("fixed")],
    ["Campaigns", whole(campaigns.length)],
    ["Programs", whole(sum(campaigns, "programs"))],
    ["Inputs judged", percent(ratio(sum(campaigns, "inputs_judged"), sum(campaigns, "inputs")))],
    ["CPU-seconds", rate(sum(campaigns, "cpu_seconds"))],
  ].map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))));
}

showTotals();
showOverview();
showFindings();
showCampaigns();
showCoverage();
const showCounts = countTables();
byId("scope").onchange = () => address.set({ campaign: byId("scope").value, "passes-page": "" });
address.follow(["campaign"], () => {
  showValue(byId("scope"), address.get("campaign"));
  showCounts();
  showTimeline();
});
const revealFinding = () => document.querySelector("#findings [aria-expanded=true]")?.scrollIntoView();
addEventListener("hashchange", revealFinding);
revealFinding();
