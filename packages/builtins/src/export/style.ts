/** The exported page's style sheet. */
export const STYLE: string = `
:root {
  color-scheme: light dark;
  --text: light-dark(#1c2128, #e3e7ec); --faint: light-dark(#59626d, #9aa4b0); --page: light-dark(#fff, #14171c);
  --panel: light-dark(#f4f6f8, #1d2229); --line: light-dark(#d8dde3, #343c46); --accent: light-dark(#1f5fbf, #7fb0ff);
  --bad: light-dark(#b3261e, #ff9189); --removed: light-dark(#fdeceb, #3a2224); --added: light-dark(#e7f6ea, #1c3324);
  --mono: ui-monospace, Menlo, Consolas, monospace;
}
body {
  max-width: 52rem; margin: 0 auto; padding: 1.5rem 1rem 4rem; color: var(--text); background: var(--page);
  font: 1rem/1.55 system-ui, sans-serif; overflow-wrap: anywhere;
}
header { border-bottom: 1px solid var(--line); }
header h1 { margin: 0; font-size: 1.5rem; }
header p, .note { margin: .25rem 0 1rem; color: var(--faint); font-size: .875rem; }
section { margin: 1.25rem 0; }
section > h2 { margin: 0 0 .25rem; color: var(--faint); font-size: .8125rem; }
time { margin-left: .5em; font-weight: normal; }
.user, .event { padding: .625rem .875rem; border-left: 3px solid var(--accent); background: var(--panel); }
.event { border-color: var(--line); }
.error { color: var(--bad); }
a { color: var(--accent); }
img { display: block; max-width: 100%; margin: .5rem 0; }
code { font: .875em var(--mono); }
pre {
  margin: .25rem 0; padding: .5rem .625rem; border-radius: 4px; background: var(--panel);
  font: .8125rem/1.45 var(--mono); white-space: pre-wrap;
}
pre code { font: inherit; }
pre.said { padding: 0; background: none; font: inherit; }
pre.removed { background: var(--removed); text-decoration: line-through var(--faint); }
pre.added { background: var(--added); }
details { margin: .375rem 0; padding: .375rem .625rem; border: 1px solid var(--line); border-radius: 6px; }
summary { cursor: pointer; font-size: .875rem; }
summary b { font-family: var(--mono); }
.call h3 { margin: .625rem 0 0; color: var(--faint); font-size: .75rem; }
.call pre { max-height: 32rem; overflow: auto; }
.prose :is(p, ul, ol) { margin: .5rem 0; }
.prose :is(h1, h2, h3, h4) { margin: 1rem 0 .25rem; font-size: 1.125rem; }
.prose blockquote { margin: .5rem 0; padding-left: .75rem; border-left: 3px solid var(--line); }
.prose table { display: block; overflow-x: auto; border-collapse: collapse; overflow-wrap: normal; }
.prose :is(th, td) { padding: .25rem .625rem; border: 1px solid var(--line); text-align: left; }
`;
