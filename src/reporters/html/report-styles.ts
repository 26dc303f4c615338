const SUMMARY = `
.top { display: flex; flex-wrap: wrap; align-items: baseline; justify-content: space-between; gap: .5rem 2rem; margin-bottom: 1.25rem; }
.top nav { margin: 0; font-size: .875rem; }
.top a { color: var(--muted); padding: .125rem 0; }
.brand { font: 700 1rem var(--mono); color: var(--blue); }
.resident { --hue: var(--blue); --soft: var(--blue-soft); }
.onDemand { --hue: var(--green); --soft: var(--green-soft); }
.dropped, .cut { --hue: var(--red); --soft: var(--red-soft); }
.summary { display: grid; grid-template-columns: 3fr 2fr; gap: .75rem; margin-top: 1.25rem; }
.summary .figures { margin: 0; grid-template-columns: repeat(auto-fit, minmax(8rem, 1fr)); }
.classes { display: grid; grid-template-columns: auto auto 1fr; gap: .4rem 1rem; align-items: center; margin: 0; padding: .75rem 1rem; }
.classes li { display: contents; }
.track { height: .875rem; }
.track span { display: block; height: 100%; min-width: 2px; border-radius: .25rem; background: var(--hue); }
@media (max-width: 52rem) {
  .summary { grid-template-columns: 1fr; }
  .classes { grid-template-columns: 1fr auto; gap: .2rem .5rem; }
  .track { grid-column: 1 / -1; height: .5rem; margin-bottom: .3rem; }
}
.fold { margin: .75rem 0; }
.fold > summary { width: fit-content; padding: .125rem 0; color: var(--blue); font-size: .875rem; }
`;

const TREEMAP = `
.treemap { position: relative; aspect-ratio: 2.6; margin: .75rem -2px; --shade: 62% 80%; --light: 70% 92%; }
@media (prefers-color-scheme: dark) { .treemap { --shade: 36% 27%; --light: 30% 18%; } }
.tile, .part { position: absolute; inset: var(--wide); container-type: size; overflow: hidden; }
.tile { display: flex; flex-direction: column; margin: 2px; border-radius: .5rem; background: hsl(var(--tint) var(--shade)); }
.parts { position: relative; flex: 1; margin: 0 3px 3px; }
.parts:empty { display: none; }
.part { margin: 1px; border-radius: .3rem; background: hsl(var(--tint) var(--light)); }
.head, .face { display: flex; color: var(--text); font-size: .8125rem; line-height: 1.3; text-decoration: none; }
.head { gap: 0 .5rem; padding: .35rem .55rem; font-weight: 650; }
.head .label { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.head:not(:has(+ .parts:empty)) wbr { display: none; }
.head .count { font-weight: 400; white-space: nowrap; }
.face, .head:has(+ .parts:empty) { flex-direction: column; height: 100%; }
.head:has(+ .parts:empty) .label { flex: none; max-height: 3.9em; white-space: normal; }
.face { padding: .3rem .4rem; }
.face .label { flex: none; max-height: 2.6em; overflow: hidden; overflow-wrap: normal; text-overflow: ellipsis; }
.face .count { font-size: .75rem; }
a.face:hover, a.head:hover { background: hsl(var(--tint) 60% 50% / .18); }
@container (max-height: 3.7rem) { .face .label, .head:has(+ .parts:empty) .label { white-space: nowrap; } }
@container (max-height: 2.6rem) { .face .count, .head:has(+ .parts:empty) .count, .parts { display: none; } }
@container (max-height: 1.4rem) or (max-width: 2.75rem) { .label, .count { display: none; } }
@media (max-width: 40rem) { .treemap { aspect-ratio: 3 / 4; } .tile, .part { inset: var(--narrow); } }
.flag { display: inline-block; width: .6em; height: .6em; margin-right: .35em; border-radius: 50%; background: var(--red); }
.whole { font-weight: 650; }
.inner { display: block; padding-left: 1.25rem; font-weight: 400; }
`;

const FINDINGS = `
.findings { margin: .75rem 0; padding: 0; list-style: none; }
.finding {
  margin: .5rem 0; padding: .6rem 1rem; border: 1px solid var(--line); border-left: 4px solid var(--hue);
  border-radius: .5rem; background: var(--card);
}
.finding p { margin: .25rem 0; }
.finding strong { font-weight: 600; }
.excerpt { margin-left: .5rem; padding: .1em .4em; border-radius: .25rem; background: var(--soft); }
.badge.outline { background: none; box-shadow: inset 0 0 0 1px var(--hue); white-space: normal; }
`;

const FILES = `
.file { margin: .375rem 0; border: 1px solid var(--line); border-radius: .5rem; background: var(--card); }
.file > summary { display: list-item; overflow: hidden; padding: .5rem .75rem; }
.file > p, .file > ul { margin: 0 .75rem .5rem; padding: 0; list-style: none; }
.badges { display: inline-flex; flex-wrap: wrap; align-items: baseline; gap: .25rem .375rem; float: right; margin-left: 1rem; }
.source {
  max-height: 34rem; overflow-y: auto; padding: .5rem 0; border-top: 1px solid var(--line);
  counter-reset: line; scroll-padding: 3rem;
}
.source > p {
  min-height: 1.6em; margin: 0; padding: 0 .75rem 0 3.75rem; border-left: 3px solid var(--hue, transparent);
  font: .8125rem/1.6 var(--mono); white-space: pre-wrap; tab-size: 4; counter-increment: line; scroll-margin: 5rem;
}
.source > p::before {
  content: counter(line); content: counter(line) / ""; float: left; width: 3rem; margin-left: -3.75rem;
  color: var(--muted); text-align: right;
}
.source > p:target { background: var(--amber-soft); }
.hit { background: var(--soft); text-decoration: underline wavy var(--hue); text-underline-offset: .2em; }
.lost { background: var(--red-soft); color: var(--muted); }
.stripped { color: var(--muted); font-style: italic; }
.note { margin: .3rem .75rem .5rem 3.9rem; padding: .4rem .6rem; border-radius: .375rem; background: var(--soft); font-size: .875rem; }
.note .badge { background: var(--card); }
.note.cut { margin: .5rem 0; border-top: 2px dashed var(--hue); border-radius: 0; }
@media (max-width: 40rem) { .note { margin-left: .75rem; } }
@media print { .source { max-height: none; } }
`;

export const REPORT_STYLES = SUMMARY + TREEMAP + FINDINGS + FILES;
