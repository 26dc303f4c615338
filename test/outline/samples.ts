/** Each holds what trips a line-by-line outliner: declarations inside comments and strings, and stray brackets. */
export const SAMPLES = {
  'shop.tsx': `import fs, { type Stats } from 'node:fs';
import {
  render,
} from "./render"
const lazy = require('lazy');
export * from './money';

/* export function commentedOut() { */
const PATTERN = /[{'"]\\//g;
const note = \`function inTemplate() { \${[1].map((n) => \`}\${n}\`)}\`;

export type Result<T = {}> =
  | { ok: true; value: T }
  | { ok: false }

export interface Cart {
  owner: string; // who pays
  total(password: Argon2Hash): number
}

export enum Size { Small, Large }

@Sealed({ deep: true })
export default class Shop<T extends { id: number }> extends Base {
  static { register(Shop) }
  #items: T[] = [];
  async add(
    item: T, // the new one
    { notify = false } = {},
  ): Promise<{ count: number }> {
    function hidden() {}
  }
}

export const Banner = ({ name }: Props) => {
  return <p>It's {name} :) <br /></p>;
};
describe('not listed', () => {});
function last() {}
`,
  'legacy.js': `(function (root) {
  'use strict';
  function Queue(size) { this.size = size / 2; }
  Queue.prototype.push = function (item) {
    return item;
  };
  module.exports = {
    create(size) { return new Queue(size); },
    limit: 3,
  };
})(this);
`,
  'jobs.py': `"""Runs jobs.

def in_docstring(): pass
"""
import os, sys as system
from .queue import (
    Queue,
)

RETRIES = 3

@dataclass
class Job(Base):
    name: str = "a:b"

    async def run(
        self,
        key=lambda item: item,  # (
    ) -> dict[str, int]:
        text = '''
class InString: pass
'''
        def hidden(): pass

    def _reset(self): return 1

if os.name == "nt":
    def windows_only(): ...
`,
  'store.go': `package store

import (
	"fmt"
	db "example.com/sql"
)

const (
	Open State = iota
	closed
)

var query = \`func inString() {\`

type Store[K comparable] struct {
	items map[K]struct{}
}

type Reader interface {
	Read(key string) (interface{}, error)
}

func (s *Store[K]) Done() <-chan struct{} {
	_ = '{'
	return nil
}

func helper(
	a int,
) {
}
`,
  'tree.rs': `use std::{fmt, io::Read};

/* outer /* fn nested() { */ still a comment */
#[derive(Debug)]
pub struct Tree<'a, T> {
    pub(crate) nodes: HashMap<&'a str, T>,
    depth: u8,
}

pub enum Shape { Leaf, Fork { left: u8 } }

const RAW: &str = r#"fn in_string() { " "#;

impl<'a, T> fmt::Display for Tree<'a, T>
where
    T: Fn() -> u8,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let _ = '{';
    }
}

pub trait Walk {
    fn walk(&self) -> [u8; 2];
}

pub const unsafe fn size() -> usize { 0 }
`,
  'Ledger.java': `package shop;

import java.util.List;

@Entity(name = "a{")
public final class Ledger<T> implements Book {
    private static final String SQL = """
        void inText() { """;
    private final int[] sizes = { 1, 2 };

    @Override
    public <R> List<R> map(Function<T, R> step)
            throws IOException {
        return new Runnable() { public void hidden() {} };
    }

    enum Side {
        DEBIT,
        CREDIT;
        boolean isDebit() { return this == DEBIT; }
    }

    record Line(int cents) {}
}
`,
  'guide.md': `---
# not a heading
---
# Guide

\`\`\`sh
# not one either
\`\`\`

Set-up
------

### Details
`,
  'numbers.log': Array.from({ length: 40 }, (_, index) => `entry ${index + 1}`).join('\n'),
};
