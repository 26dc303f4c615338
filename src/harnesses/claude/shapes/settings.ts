import { isRecord, stringAt } from '../../../text/collections';
import {
  ANY,
  cosmetic,
  dropped,
  each,
  either,
  type Fields,
  FLAG,
  list,
  map,
  NUMBER,
  OBJECT,
  object,
  oneOf,
  onlyOneOf,
  onSlip,
  POSITIVE_COUNT,
  type Shape,
  TEXT,
  TEXT_MAP,
  TEXTS,
  tagged,
} from '../../shapes/shape';
import { eventsOutsideHooks, hookEvents, strayGuards } from './hooks';

export const PERMISSION_MODES = 'default acceptEdits plan auto dontAsk bypassPermissions manual';

const FLAGS = `alwaysThinkingEnabled enforceAvailableModels fastMode fastModePerSessionOptIn showThinkingSummaries
  switchModelsOnFlag useAutoModeDuringPlan skipAutoPermissionPrompt skipDangerousModePermissionPrompt
  autoCompactEnabled autoMemoryEnabled fileCheckpointingEnabled autoScrollEnabled axScreenReader emojiCompletionEnabled
  prefersReducedMotion promptSuggestionEnabled respectGitignore respondToBashCommands showClearContextOnPlanAccept
  showTurnDuration spinnerTipsEnabled syntaxHighlightingDisabled terminalProgressBarEnabled terminalTitleFromRename verbose
  voiceEnabled wheelScrollAccelerationEnabled includeCoAuthoredBy includeGitInstructions disableAllHooks disableWorkflows
  enableWorkflows workflowKeywordTriggerEnabled disableBundledSkills disableSkillShellExecution syncClaudeAiSkills
  disableClaudeAiConnectors enableAllProjectMcpServers disableAgentView isolatePeerMachines agentPushNotifEnabled
  awaySummaryEnabled disableArtifact enableArtifact disableRemoteControl inputNeededNotifEnabled remoteControlAtStartup
  skipWebFetchPreflight allowManagedHooksOnly allowManagedPermissionRulesOnly allowManagedMcpServersOnly channelsEnabled`;
const STRINGS = `$schema model advisorModel language outputStyle agent autoMemoryDirectory plansDirectory prUrlTemplate
  apiKeyHelper awsAuthRefresh awsCredentialExport gcpAuthRefresh otelHeadersHelper minimumVersion`;
const LISTS = `availableModels fallbackModel claudeMdExcludes companyAnnouncements allowedHttpHookUrls httpHookAllowedEnvVars`;

const holdsSomething = (value: unknown) => Object.keys(isRecord(value) || Array.isArray(value) ? value : {}).length > 0;

function permissions(): Fields {
  return object({
    ...each(list(dropped(TEXT)), 'allow ask deny'),
    additionalDirectories: TEXTS,
    defaultMode: oneOf(PERMISSION_MODES),
    ...each(onlyOneOf('disable'), 'disableBypassPermissionsMode disableAutoMode'),
  });
}

function sandbox(): Fields {
  return object({
    ...each(
      FLAG,
      `enabled failIfUnavailable autoAllowBashIfSandboxed allowUnsandboxedCommands enableWeakerNestedSandbox
      enableWeakerNetworkIsolation`,
    ),
    excludedCommands: TEXTS,
    ignoreViolations: map(TEXTS),
    filesystem: object(each(TEXTS, 'allowWrite denyWrite allowRead denyRead')),
    network: object({
      ...each(TEXTS, 'allowUnixSockets allowMachLookup allowedDomains deniedDomains'),
      ...each(FLAG, 'allowAllUnixSockets allowLocalBinding'),
      ...each(NUMBER, 'httpProxyPort socksProxyPort'),
    }),
  });
}

function program(more: Fields['keys'] = {}): Shape {
  return object({ type: onlyOneOf('command'), command: TEXT, ...more }, { required: ['type', 'command'] });
}

function marketplaces(): Shape {
  // A marketplace of a known kind with a slip is dropped; one of an unknown kind voids the file.
  const kinds = {
    github: 'repo',
    git: 'url',
    url: 'url',
    npm: 'package',
    directory: 'path',
    file: 'path',
    hostPattern: 'hostPattern',
  };
  const variants = Object.entries(kinds).map(([kind, key]) => [
    kind,
    object(each(TEXT, `${key} ref`), { required: [key] }),
  ]);
  const source = tagged(
    'source',
    { ...Object.fromEntries(variants), settings: OBJECT },
    { foreign: { local: 'directory' } },
  );
  const dropsIf = (entry: unknown) =>
    [undefined, 'settings', ...Object.keys(kinds)].includes(stringAt(entry, 'source', 'source'));
  const entry = object({ source, autoUpdate: FLAG }, { required: ['source'], onSlip: 'voids', dropsIf });
  return dropped(map(entry));
}

function mistakes(): Fields['mistakes'] {
  const belongsIn = (place: string) => ({
    problem: 'is not read at the top level',
    remedy: `Move it to \`${place}\`.`,
    applies: (value: unknown) => typeof value === 'string' || holdsSomething(value),
  });
  return {
    mcpServers: {
      problem: 'is not read from a settings file, so no server under it starts',
      remedy: 'Move it to .mcp.json at the root of the project, or add each server with `claude mcp add`.',
      applies: holdsSomething,
    },
    allowedTools: belongsIn('permissions.allow'),
    disallowedTools: belongsIn('permissions.deny'),
    allow: belongsIn('permissions.allow'),
    deny: belongsIn('permissions.deny'),
    defaultMode: belongsIn('permissions.defaultMode'),
    ...eventsOutsideHooks(),
  };
}

/** settings.json and settings.local.json. A slip voids the file, except where the table says otherwise. */
export function settingsFile(): Fields {
  const serverRules = dropped(list(dropped(object({ serverName: TEXT, serverCommand: TEXTS, serverUrl: TEXT }))));
  return object(
    {
      ...each(FLAG, FLAGS),
      ...each(TEXT, STRINGS),
      ...each(TEXTS, LISTS),
      ...each(dropped(list(onSlip('voids', TEXT))), 'enabledMcpjsonServers disabledMcpjsonServers'),
      ultracode: dropped(FLAG),
      permissions: permissions(),
      sandbox: sandbox(),
      hooks: dropped(hookEvents()),
      env: map(ANY),
      modelOverrides: TEXT_MAP,
      attribution: object({ ...each(TEXT, 'commit pr'), sessionUrl: FLAG }),
      statusLine: program({ padding: NUMBER, refreshInterval: dropped(NUMBER), hideVimModeIndicator: FLAG }),
      subagentStatusLine: dropped(program()),
      fileSuggestion: program(),
      enabledPlugins: map(either(FLAG, TEXTS)),
      extraKnownMarketplaces: marketplaces(),
      pluginConfigs: map(OBJECT),
      ...each(serverRules, 'allowedMcpServers deniedMcpServers'),
      skillOverrides: map(oneOf('on name-only user-invocable-only off')),
      skillListingBudgetFraction: { type: 'number', above: 0, most: 1 },
      ...each(POSITIVE_COUNT, 'skillListingMaxDescChars cleanupPeriodDays'),
      autoCompactWindow: dropped({ type: 'number', least: 100_000, most: 1_000_000 }),
      feedbackSurveyRate: { type: 'number', least: 0, most: 1 },
      spinnerVerbs: object({ mode: onlyOneOf('append replace'), verbs: TEXTS }, { required: ['mode', 'verbs'] }),
      spinnerTipsOverride: cosmetic(object({ tips: TEXTS, excludeDefault: FLAG })),
      worktree: object({
        ...each(TEXTS, 'symlinkDirectories sparsePaths'),
        baseRef: oneOf('fresh head'),
        bgIsolation: dropped(oneOf('worktree none')),
      }),
      voice: object({ ...each(FLAG, 'enabled autoSubmit'), mode: oneOf('hold tap') }),
      autoMode: object(each(TEXTS, 'environment allow soft_deny hard_deny')),
      ...each(onlyOneOf('disable'), 'disableAutoMode disableDeepLinkRegistration'),
      effortLevel: dropped(oneOf('low medium high xhigh')),
      defaultShell: oneOf('bash powershell'),
      editorMode: cosmetic(oneOf('normal vim')),
      theme: cosmetic(TEXT),
      tui: oneOf('default fullscreen'),
      viewMode: cosmetic(oneOf('default verbose focus')),
      teammateMode: dropped(oneOf('auto in-process tmux iterm2')),
      autoUpdatesChannel: oneOf('latest stable'),
      forceLoginMethod: dropped(oneOf('claudeai console gateway')),
      workflowSizeGuideline: oneOf('unrestricted small medium large'),
      preferredNotifChannel: cosmetic(
        oneOf('auto terminal_bell iterm2 iterm2_with_bell kitty ghostty notifications_disabled'),
      ),
    },
    { mistakes: mistakes(), forbids: strayGuards },
  );
}
