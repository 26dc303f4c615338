export function skill(name, yaml = '') {
  return `---\nname: ${name}\ndescription: Publishes a version. Use when asked to ${name}.\n${yaml}---\nTag the commit, then publish it.\n`;
}

/** A line that no rule objects to, different for each `index`. */
export function note(index) {
  return `- Queue ${index} drains only after its lease of ${index * 7} seconds ends.\n`;
}

export function notes(count, from = 1) {
  return Array.from({ length: count }, (_, index) => note(from + index)).join('');
}
