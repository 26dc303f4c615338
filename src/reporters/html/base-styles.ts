/** Each hue has a strong shade, legible as text on every background here, and a soft one to lie behind text. */
export const BASE_STYLES = `
:root {
  --page: #f7f6f2; --card: #fff; --text: #1c2128; --muted: #565e69; --line: #dedcd4;
  --blue: #1b58b8; --green: #146b45; --amber: #815200; --red: #b3232c;
  --blue-soft: #e3edfc; --green-soft: #e0f3e8; --amber-soft: #fcf0d2; --red-soft: #fde7e6;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #111418; --card: #1a1e24; --text: #e8eaed; --muted: #a6aeb9; --line: #333a44;
    --blue: #8ab8ff; --green: #6fd3a0; --amber: #efc25e; --red: #ff9a94;
    --blue-soft: #1b2c47; --green-soft: #163226; --amber-soft: #382d12; --red-soft: #411f20;
  }
}
* { box-sizing: border-box; }
html { -webkit-text-size-adjust: 100%; print-color-adjust: exact; }
body {
  max-width: 72rem; margin: 0 auto; padding: clamp(1rem, 4vw, 2.5rem); background: var(--page); color: var(--text);
  font: 1rem/1.5 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif; overflow-wrap: anywhere;
}
h1 { margin: .25rem 0 .5rem; font-size: clamp(1.375rem, 4vw, 2rem); line-height: 1.2; letter-spacing: -.02em; text-wrap: balance; }
h2 { margin: 0 0 .5rem; font-size: 1.25rem; letter-spacing: -.01em; }
h3 { margin: 1.5rem 0 .5rem; font-size: 1rem; }
p { margin: .5rem 0; }
section, footer { margin-top: 2.25rem; }
footer, .muted { color: var(--muted); font-size: .875rem; font-weight: 400; }
a { color: var(--blue); text-underline-offset: .15em; }
code, pre { font-family: var(--mono); font-size: .875em; }
summary { cursor: pointer; }
:focus-visible { outline: 3px solid var(--blue); outline-offset: 2px; }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; margin-top: .75rem; }
.card, .table, .figures > div { background: var(--card); border: 1px solid var(--line); border-radius: .625rem; }
.card { padding: 1rem; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); gap: .75rem; margin: 1.25rem 0; }
.figures > div { padding: .75rem 1rem; }
.figures dt { font-size: .875rem; font-weight: 600; }
.figures dd { margin: 0; }
.figures .value { font-size: 1.75rem; font-weight: 700; line-height: 1.3; letter-spacing: -.02em; }
.table { position: relative; margin: .75rem 0; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: .9375rem; }
th, td { padding: .5rem .75rem; text-align: left; vertical-align: baseline; overflow-wrap: normal; }
thead th { color: var(--muted); font-size: .8125rem; vertical-align: bottom; }
tbody tr { border-top: 1px solid var(--line); }
tbody th { min-width: 9rem; font-weight: 500; overflow-wrap: anywhere; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
td.number { white-space: nowrap; }
.error, .bad { --hue: var(--red); --soft: var(--red-soft); }
.warn { --hue: var(--amber); --soft: var(--amber-soft); }
.info { --hue: var(--blue); --soft: var(--blue-soft); }
.good { --hue: var(--green); --soft: var(--green-soft); }
.badge {
  padding: .1em .6em; border-radius: 1em; background: var(--soft, var(--line)); color: var(--hue, var(--text));
  font-size: .8125rem; font-weight: 600; white-space: nowrap;
}
`;
