import type { Section } from '../../src/markdown/document';
import { type Passage, sizeOf, titleOf } from '../../src/prose/passage';
import { commandSources } from '../../src/prose/sections/commands';
import { bindsEveryTask, movableIn, sharedSections } from '../../src/prose/sections/movable';
import { COMMANDS_TITLE, inAnyScript, mayMention } from '../../src/prose/wording';
import { anyCase, type Wording } from '../../src/text/any-case';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';

/** Below this many bytes, the skill's line in the listing would cost about as much. */
const SMALLEST = 200;
/** A line or two on setup or debugging is a hint, and cheaper than a skill. */
const SMALLEST_HINTS = 250;

/** "Build and deployment" also holds the everyday commands. */
const EVERYDAY_TOO = inAnyScript(
  /(?:build|test|develop|run)\w* (?:and|&)|(?:and|&) (?:build|test|develop|run)|development/,
  /构建|运行|ビルド|빌드|сборк/,
);

/** These arise in the middle of other work, when nobody calls for a skill. */
const DUTY = anyCase(/\b(?:attribution|copyright|licen[sc]e (?:headers?|notices?)|third-party code)\b/);

interface Occasion {
  /** Every title that matches has one of these. */
  stems: string;
  title: Wording;
  /** Whether a build or test command in it is one of its steps, and not the place where the agent learns that command. */
  ownsCommands?: boolean;
  /** Whether the title counts only in a chapter of commands. */
  isAmongCommands?: boolean;
}

const OCCASIONS: Occasion[] = [
  {
    stems: 'releas publish packaging bump veröffentlich',
    title: inAnyScript(
      /^(?:how to )?(?:(?:cut(?:ting)?|mak(?:e|ing)|creat(?:e|ing)|prepar(?:e|ing)|do(?:ing)?|ship(?:ping)?) (?:an? )?(?:new )?)?(?:releas(?:es?|ing)|publish(?:ing)?)(?:$| (?:process|checklist|procedure|workflow|steps|flow|management|guide|to|a|and|&)\b(?!.*(?:message|event|queue|topic|lock|subscri)))|^packaging\b|^versioning (?:and|&) releas|^version bump|veröffentlich/,
      /发布(?![订/者])|发版|リリース|릴리[스즈]|релиз|выпуск/,
    ),
    ownsCommands: true,
  },
  {
    stems: 'deploy déploiement despliegue',
    title: inAnyScript(
      /^(?:[\w&]+ ){0,2}deploy(?:ments?|ing)?(?:$| (?:process|checklist|procedure|workflow|steps|guide|notes|commands|options|to|a|and|&)\b)|^how to deploy|déploiement|despliegue/,
      /部署|デプロイ|배포|депло|разв[её]ртыван/,
    ),
    ownsCommands: true,
  },
  {
    stems: 'troubleshoot common faq fehlerbehebung dépannage solución',
    title: inAnyScript(
      /\btroubleshoot|^common (?:issues|problems|errors)\b|^faq$|fehlerbehebung|dépannage|solución de problemas/,
      /故障排|常见问题|问题排查|トラブルシュ|よくある(?:問題|質問)|문제 해결|트러블슈팅|устранение/,
    ),
    ownsCommands: true,
  },
  {
    stems: 'debug log',
    title: inAnyScript(
      /^debug(?:ging)?(?:$| (?:tips|tools|guide|commands|techniques|best practices|and|&)\b)|^(?:view(?:ing)?|reading|checking|monitoring) (?:\w+ )?logs|^log (?:files|monitoring|management)/,
      /^调试|^デバッグ|^디버깅|^отладка/,
    ),
  },
  {
    stems: 'set install prerequisites onboarding',
    title: anyCase(
      /^(?:(?:initial|first[- ]time|one[- ]time|local|dev|development|developer|environment|project) ){0,2}(?:set-?up|installation|prerequisites|onboarding)$|^setting up|^(?:安装|环境(?:搭建|准备)|環境構築|(?:初期|初回)?セットアップ|インストール|설치|установка)$/,
    ),
  },
  {
    stems: 'migration',
    title: anyCase(/^(?:(?:database|db|schema|data) )migrations?\b|^migrations?$|数据库迁移|マイグレーション|миграци/),
    ownsCommands: true,
  },
  {
    stems: 'deprecation',
    title: /\bdeprecation (?:policy|process)\b/i,
    ownsCommands: true,
  },
  {
    stems: 'runbook back hotfix incident disaster profiling benchmark dependency signing rotation',
    title: anyCase(
      /\b(?:runbook|rollback|hotfix|incident response|backport(?:ing|s)?|disaster recovery|profiling|benchmarking|dependency (?:updates|upgrades)|code signing|key rotation)\b|^(?:backups?|benchmarks)\b/,
    ),
    ownsCommands: true,
  },
  {
    stems: 'test',
    title: anyCase(
      /^(?:running |writing )?(?:e2e|end-to-end|visual(?: regression)?|load|performance|manual|smoke|fuzz|simulat\w+) test(?:s|ing)\b/,
    ),
    ownsCommands: true,
  },
  {
    stems: 'building previewing',
    title: /^(?:building|previewing) (?:the )?(?:docs|documentation)$/i,
    ownsCommands: true,
  },
  {
    stems: 'pr pull review issues',
    title: anyCase(
      /^(?:(?:creating|opening|submitting|writing|reviewing|getting) (?:an? )?(?:prs?|pull requests?)\b|(?:pr|pull request) (?:descriptions?|titles?|templates?|reviews?|comments|information|labels)\b|(?:responding to|addressing|handling) (?:pr |code )?reviews?\b|(?:filing|creating|triaging) issues$)/,
    ),
  },
  {
    stems: 'doc examples database db maintenance clean utilit misc other advanced additional -specific',
    title: anyCase(
      /^(?:running )?(?:docs|documentation|examples|database|db|docker|maintenance|clean-?up|utilit(?:y|ies)|misc\w*|other|advanced|additional|[\w-]+-specific)\b/,
    ),
    isAmongCommands: true,
  },
  {
    stems:
      'add creat upgrad updating bumping migrating generating rotating removing registering implementing restoring',
    title: anyCase(
      /^(?:(?:how to|when|to|steps (?:to|for)) )?(?:add(?:ing)?|creat(?:e|ing)|upgrad(?:e|ing)|updating|bumping|migrating|(?:re)?generating|rotating|removing|registering|implementing|restoring) (?!(?:an? |the )?(?:new )?(?:features?|code|functionality|files?|tests?|unit tests?|commits?|changes|branch|pull|prs?\b|comments|components?|this|claude|agents\.md|memory|docs|documentation|dependenc|plans?\b|issues?|tasks?))./,
    ),
    ownsCommands: true,
  },
  {
    stems: '新 追加 추가 добав',
    title: anyCase(
      /^(?:如何)?(?:添加|新增)新?(?!功能|代码|测试)|新(?:しい|規)(?!機能).{1,20}追加|の追加(?:方法|手順)|^새(?:로운)? .{1,20} 추가|^(?:добавление нов|как добавить)/,
    ),
    ownsCommands: true,
  },
];

/** "2. Update the version" is a step of its parent, not a procedure of its own. */
function isStep({ heading, parent }: Section): boolean {
  return /^(?:step )?\d+[.:)]/i.test(heading.content) && /workflow|process|steps|checklist/i.test(titleOf(parent));
}

export const procedure: Detector = {
  name: 'scope/procedure',
  formerNames: ['scope/recipe'],
  summary: 'A resident section tells an occasional procedure, such as a release',
  severity: 'info',
  evidence: 'heuristic',
  optIn: true,
  source: SOURCES.claudeCosts,
  why: 'Every task pays for steps that few tasks take. As a skill it costs one line until it is called for.',
  limits:
    'It goes by the heading, and cannot know how often you do the thing. Prohibitions and rules for every task are left out of the move.',
  examples: () => [
    {
      bad: {
        'CLAUDE.md':
          '## Releasing\n\n1. Raise the version in `shop.toml` and in the installer.\n2. Tag the commit and wait for the signed build.\n3. Upload the archive to the mirror and announce it.\n4. Close the milestone, and open the next one with the tickets that are left.\n',
      },
      at: 'CLAUDE.md:1-6',
      good: { 'CLAUDE.md': '## Releasing\n\nNever tag a commit unless you are asked to.\n' },
    },
  ],
  *find(page) {
    let sources: Set<Passage> | undefined;
    for (const section of sharedSections(page)) {
      if (sizeOf(page.freeBelow(section)) < SMALLEST) continue;
      const title = titleOf(section);
      const occasion = OCCASIONS.find(
        (candidate) =>
          mayMention(title, candidate.stems) &&
          candidate.title.test(title) &&
          (!candidate.isAmongCommands || page.titlesUp(section).some((one) => COMMANDS_TITLE.test(one))),
      );
      if (!occasion || isStep(section) || DUTY.test(title)) continue;
      const ownsCommands = occasion.ownsCommands && !EVERYDAY_TOO.test(title);
      sources ??= commandSources(page);
      const stays = (passage: Passage) =>
        // A step that forbids nothing is about its own procedure, and would make no sense left behind alone.
        (bindsEveryTask(passage) && (passage.forbids || !passage.group.isOrdered)) ||
        (!ownsCommands && !!sources?.has(passage)) ||
        (!occasion.ownsCommands && /activate\b/.test(passage.text));
      const part = movableIn(page, section, stays);
      if (!part || sizeOf(part.passages) < (occasion.ownsCommands ? SMALLEST : SMALLEST_HINTS)) continue;
      // One short line is a note, in whatever script.
      if (part.passages.length === 1 && part.passages.every(({ text }) => text.length < SMALLEST)) continue;
      yield {
        ...part,
        message: `"${title}" is sent with every request, but only some tasks follow it`,
        help: 'Move it to a skill, which loads when that task comes up.',
        key: title,
        proposal: { action: 'move', type: 'statement', destination: { to: 'procedure' } },
      };
    }
  },
};
