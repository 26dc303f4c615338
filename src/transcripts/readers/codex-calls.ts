import { entriesAt, numberAt, stringAt, valueAt } from '../../text/collections';
import { jsonValueOf } from '../../text/json';
import { Recent } from '../bounded';
import type { Happening, ToolCall, ToolEvent } from '../events';
import { contentText, contentTexts } from './shared';
import { describeCall, filesPatchedBy } from './tools';

/** A call that the model made. Codex reports each command, patch and MCP call that it led to as an item of its own. */
interface OuterCall {
  key: string;
  /** As far as the call's own text tells; used when no item is reported. */
  apparent: ToolCall[];
  items: ToolEvent[];
}

const SCRIPT_CALL = /\btools\.(\w+)\((?:\{\s*"?cmd"?:\s*("(?:[^"\\\n]|\\.){0,2000}"))?/g;
const OUTPUT_HEAD = /^(?:Script \w+|Chunk ID: |Exit code: |Wall time)[\s\S]{0,300}?\nOutput:\n/;
const MOST_ITEMS = 100;

/** Recent models call every tool from a script that they hand to `exec`. */
function callsInScript(script: string): ToolCall[] {
  const calls: ToolCall[] = [];
  for (const [, name = '', command] of script.matchAll(SCRIPT_CALL)) {
    const isFirstPatch = name === 'apply_patch' && !calls.some((call) => call.name === name);
    const call = describeCall(name, { cmd: command && jsonValueOf(command) });
    if (calls.push(isFirstPatch ? { ...call, edits: filesPatchedBy(script) } : call) === MOST_ITEMS) break;
  }
  if (calls.length > 0) return calls;
  return [describeCall(script.includes('ALL_TOOLS') ? 'tool_search' : 'exec', undefined)];
}

function apparentCalls(item: unknown): ToolCall[] {
  const type = stringAt(item, 'type');
  if (type === 'local_shell_call') return [describeCall('local_shell', valueAt(item, 'action'))];
  if (type === 'tool_search_call') return [describeCall('tool_search', undefined)];
  const name = stringAt(item, 'name') ?? '';
  const input = stringAt(item, 'input');
  if (name === 'exec' && input !== undefined) return callsInScript(input);
  const namespace = stringAt(item, 'namespace')?.replace(/__$/, '');
  const fullName = namespace?.startsWith('mcp__') ? `${namespace}__${name}` : name;
  return [describeCall(fullName, input ?? jsonValueOf(stringAt(item, 'arguments') ?? ''))];
}

function itemEvent(item: unknown): ToolEvent | undefined {
  const outcome = stringAt(item, 'status') === 'completed' ? 'succeeded' : 'failed';
  switch (stringAt(item, 'type')) {
    case 'CommandExecution': {
      const output = stringAt(item, 'aggregated_output') ?? '';
      return { type: 'tool', call: describeCall('exec_command', item), output, outcome };
    }
    case 'FileChange': {
      const edits = entriesAt(item, 'changes').map(([path, change]) => stringAt(change, 'move_path') ?? path);
      return { type: 'tool', call: { ...describeCall('apply_patch', ''), edits }, output: '', outcome };
    }
    case 'McpToolCall': {
      const server = stringAt(item, 'server');
      const call = describeCall(`mcp__${server}__${stringAt(item, 'tool')}`, undefined);
      const output = contentText(valueAt(item, 'result', 'content'));
      return { type: 'tool', call: { ...call, subject: server }, output, outcome };
    }
    default:
      return undefined;
  }
}

/** Takes off the lines that Codex puts before a result, such as the time it took. */
function resultOf(item: unknown): Pick<ToolEvent, 'output' | 'outcome'> {
  const text = contentTexts(valueAt(item, 'output')).join('');
  const wrapped = text.startsWith('{"output":') ? jsonValueOf(text) : undefined;
  const head = OUTPUT_HEAD.exec(text)?.[0] ?? '';
  const failed =
    Boolean(numberAt(wrapped, 'metadata', 'exit_code')) ||
    /^Script failed|(?:Exit code:|exited with code) -?[1-9]/.test(head) ||
    text.startsWith('apply_patch verification failed');
  return { output: stringAt(wrapped, 'output') ?? text.slice(head.length), outcome: failed ? 'failed' : 'succeeded' };
}

/** Codex has no skill tool: the model reads the skill's file. */
function* withSkillUses(event: ToolEvent, key: string | undefined): Iterable<Happening> {
  yield { ...event, key };
  if (event.outcome !== 'succeeded' || event.call.kind === 'edit') return;
  const paths = [event.call.subject ?? '', ...event.call.reads].join(' ');
  const skills = [...paths.matchAll(/[\\/]([^\\/\s'"*]{1,200})[\\/]SKILL\.md\b/g)].map(([, skill = '']) => skill);
  if (event.call.edits.length > 0) return;
  for (const skill of new Set(skills)) yield { type: 'invocation', skill, key: key && `${key} ${skill}` };
}

export class CodexCalls {
  private readonly open = new Recent<OuterCall>(100);
  private latest: OuterCall | undefined;
  /** Commands that were reported from a call's text, and whose item may yet come, when they end. */
  private readonly stillRunning = new Recent<true>(100);

  *begin(id: string, key: string, item: unknown): Iterable<Happening> {
    this.latest = { key, apparent: apparentCalls(item), items: [] };
    for (const call of this.open.remember(id, this.latest))
      yield* this.events(call, { output: '', outcome: 'unanswered' });
  }

  *completeItem(item: unknown): Iterable<Happening> {
    const event = itemEvent(item);
    if (!event || this.stillRunning.take(event.call.subject ?? '')) return;
    const id = stringAt(item, 'id');
    const outer = this.open.get(id ?? '') ?? this.latest;
    if (outer && outer.items.length < MOST_ITEMS) outer.items.push(event);
    else yield* withSkillUses(event, id);
  }

  *answer(id: string, item: unknown): Iterable<Happening> {
    const outer = this.open.take(id);
    if (outer === this.latest) this.latest = undefined;
    if (outer) yield* this.events(outer, resultOf(item));
    else yield { type: 'context', part: 'files', text: resultOf(item).output };
  }

  *finish(): Iterable<Happening> {
    for (const call of this.open.values()) yield* this.events(call, { output: '', outcome: 'unanswered' });
  }

  private *events(
    { key, apparent, items }: OuterCall,
    result: Pick<ToolEvent, 'output' | 'outcome'>,
  ): Iterable<Happening> {
    // With one item, the outer result is that item's output as the model saw it, which may be cut short.
    const reported = items.map((item) =>
      items.length === 1 && result.output ? { ...item, output: result.output } : item,
    );
    const hasItem = ({ kind }: ToolCall) => items.length > 0 && ['shell', 'edit', 'mcp'].includes(kind);
    const others = apparent.filter((call) => !hasItem(call) && (items.length === 0 || call.name !== 'exec'));
    for (const call of others) {
      if (call.kind === 'shell' && call.subject) this.stillRunning.remember(call.subject, true);
      reported.push({ type: 'tool', call, ...result, output: reported.length === 0 ? result.output : '' });
    }
    for (const [index, event] of reported.entries()) yield* withSkillUses(event, `${key} ${index}`);
  }
}
