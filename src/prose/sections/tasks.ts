const VERBS: Record<string, string> = {
  adding: 'add',
  creating: 'create',
  updating: 'update',
  upgrading: 'upgrade',
  bumping: 'bump',
  migrating: 'migrate',
  generating: 'generate',
  regenerating: 'regenerate',
  rotating: 'rotate',
  removing: 'remove',
  registering: 'register',
  implementing: 'implement',
  restoring: 'restore',
};
export const TASK =
  /^(?:(?:how to|when|to|steps (?:to|for)) )?(add(?:ing)?|creat(?:e|ing)|upgrad(?:e|ing)|updating|bumping|migrating|(?:re)?generating|rotating|removing|registering|implementing|restoring) (?!(?:an? |the )?(?:new )?(?:features?|code|functionality|files?|tests?|unit tests?|commits?|changes|branch|pull|prs?\b|comments|components?|this|claude|agents\.md|memory|docs|documentation|dependenc|plans?\b|issues?|tasks?))(.+)/i;

/** "Adding a Carrier" as "you add a carrier"; undefined for a title that names no occasional task. */
export function taskCalled(title: string): string | undefined {
  const [, verb, object = ''] = TASK.exec(title) ?? [];
  if (verb === undefined) return undefined;
  const words = object.replace(/\b[A-Z](?=[a-z]*\b)(?![A-Z])/g, (letter) => letter.toLowerCase());
  return `you ${VERBS[verb.toLowerCase()] ?? verb.toLowerCase()} ${words}`;
}
