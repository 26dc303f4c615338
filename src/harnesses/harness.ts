import type { Model } from '../tokens/models';
import type { SourceFile } from '../workspace/source-file';
import type { Workspace } from '../workspace/workspace';
import type { Context, Entry, EntryKind, Fault } from './context';
import type { Measurements } from './programs';
import type { Fields } from './shapes/shape';

/** A plugin or extension whose source is in the repository. */
export interface PublishedPlugin {
  name: string;
  /** Absolute. */
  folder: string;
  /** Where a marketplace lists it: that marketplace's absolute folder, and the index of the entry. */
  listedIn?: { folder: string; index: number };
  /** True if a marketplace around it leaves it out, as it would a draft or a backup. */
  isLeftOut?: boolean;
  /** The fault of that marketplace which keeps it from being installed. */
  refusal?: Fault;
}

/** What the manifests in a folder of the repository offer for installation. */
export interface Publication {
  plugins: PublishedPlugin[];
  /** The names of those whose source is in another repository. */
  elsewhere: string[];
  /** Those of marketplaces; a plugin's own arise when it is loaded. */
  faults: Fault[];
}

/** How the agent is started. */
export interface Start {
  workspace: Workspace;
  /** Absolute, without links. */
  cwd: string;
  /** From `--target`; otherwise the harness takes the model from its settings, or its default. */
  model?: Model;
  /** From `--window`; it outranks the model's. */
  window?: number;
  /** Globs, relative to the repository, that the user declared resident. */
  resident?: readonly string[];
  measurements?: Measurements;
  /** Load this as if it were installed, instead of the plugins that the settings name. */
  plugin?: PublishedPlugin;
  /** The settings folders of all agents, in which nobody works. */
  settingsFolders: readonly string[];
  /** Given when the run starts in many folders: the names under which any agent keeps settings or skills. */
  settingsNames?: readonly string[];
}

/** What an agent makes of a SKILL.md that lies directly in its skills folder, with default settings. */
export interface SkillReading {
  name: string;
  /** `hidden` loads but is not offered to the model; `rejected` does not load. */
  status: 'listed' | 'hidden' | 'rejected';
  /** Why it is hidden. */
  reason?: string;
  /** Its entry in the listing; empty unless listed. */
  listing: string;
  faults: Fault[];
}

/** One coding agent. */
export interface Harness {
  id: string;
  label: string;
  /** The company, where people name it with the agent. */
  maker?: string;
  /** `documented` rests on the vendor's pages alone, `declared` on what the user says. */
  evidence: 'recorded' | 'documented' | 'declared';
  /** The release that was recorded. */
  version?: string;
  /** The values of settings that switch its safeguards off. No repair brings one into force unasked. */
  unsafeValues?: readonly string[];
  docsUrl: string;
  /** The model that it runs when nothing names another. */
  defaultModel: Model;
  /** Whether the names in a folder, or in its subfolders of this agent, show that the agent is in use. */
  hasSigns(workspace: Workspace, folder: string): boolean;
  /** The kind of a file that this agent would read in some folder, by its path relative to the repository. */
  claims(path: string): EntryKind | undefined;
  load(start: Start): Context;
  /** Where this agent looks, relative to a project folder, for patches and advice. */
  places: {
    /** The names of its instruction file, the usual one first. */
    instructions: readonly string[];
    /** Whether a deeper instruction file arrives by itself when the agent works in that folder. */
    loadsDeeperFiles: boolean;
    /** Whether a line `@path` in an instruction file loads that file. */
    expandsImports: boolean;
    /** The folder that is its alone, such as `.claude`. */
    settingsFolder?: string;
    /** Its settings files outside that folder. */
    settingsFiles?: readonly string[];
    /** Where it keeps worktrees, each a project of its own. */
    worktrees?: string;
    /** What it reads in the folders above the start, even past a repository's root. */
    readAboveRoot?: readonly string[];
    scopedRules?: { folder: string; extension: string; frontMatter(globs: readonly string[]): string };
  };
  /** The environment variables that decide what it loads: those that hold paths, and the rest. */
  variables?: { paths: readonly string[]; switches?: RegExp };
  /** What a throw-away copy has to keep for the agent to behave there as it does in place. */
  inCopies?: {
    /** The folder in HOME that it keeps for each project, which it names after the project's path. */
    projectData?: { parent: string; nameOf(project: string): string };
    /** A file whose folder alone makes a project for it outside git. */
    projectMarker?: string;
    isTrusted?(start: Start): boolean;
  };
  /** The keys that it reads in the front matter of a kind of file, if it has such files. */
  frontMatter?(kind: EntryKind): Fields | undefined;
  skills?: {
    /** True if it documents a looser format than the specification: no required field, tool lists, `[file] [line]` hints. */
    isLoose?: boolean;
    /** Its project skills folders, the usual one first. */
    folders: readonly string[];
    read(file: SourceFile, folderName: string): SkillReading;
    /** How many of these listing entries fit its budget whole, in order. Absent when it has no budget. */
    capacity?(listings: readonly string[], model?: Model): number;
  };
  plugins?: {
    /** What the agent calls them. */
    noun: 'plugin' | 'extension';
    /** Its manifests, relative to the folder that each describes. */
    manifests: readonly string[];
    /** `folders` are absolute, and each holds one of the manifests. */
    published(start: Start, folders: readonly string[]): Publication;
  };
  /** What a subagent of this context gets in its first request; `subagent` is the entry of its prompt. */
  subagentStart?(start: Start, context: Context, subagent: Entry): Entry[];
}

/** An agent with what it loads. */
export interface AgentContext {
  harness: Harness;
  context: Context;
}

/** One agent at work in a repository, beside the other agents that are audited. */
export interface AgentInProject extends AgentContext {
  workspace: Workspace;
  cwd: string;
  /** Every audited agent, this one included. */
  agents: readonly AgentContext[];
}
