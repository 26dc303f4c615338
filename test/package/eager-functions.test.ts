import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { withEagerFunctions } from '../../scripts/eager-functions';

const script = (code) => `"use strict";${code}`;
const eager = (code) => withEagerFunctions(script(code), () => true);

test.each([
  ['a call before the declaration', 'var x=f(2);function f(a,b=a*2){return a+b}x'],
  ['a declaration inside a function', 'function f(){return g();function g(){return 7}}f()'],
  ['a declaration inside a block', 'function f(){return 1}{function f(){return 2}}f()'],
  ['an arrow that gives an object or a sequence', 'var f=a=>({a}),g=()=>(1,2);f(3).a+g()'],
  ['an arrow that uses this', 'var o={n:4,m(){return[1].map(()=>()=>this.n)[0]()}};o.m()'],
  ['an arrow with this as a default', 'var o={n:4,m(){return((a=this.n)=>a)()}};o.m()'],
  ['an arrow that uses arguments', 'function f(){return(()=>arguments[0])(1)}f(5)'],
  ['a method that uses super', 'var o={__proto__:{m(){return 1}},m(){return(()=>super.m())()+1}};o.m()'],
  [
    'generators, getters and odd keys',
    'var o={*"a b"(){yield 1},get g(){return 2},["c"](){return 3}};[...o["a b"](),o.g,o.c()]+""',
  ],
  ['an async function', 'async function f(){}var g=async()=>{};f().constructor.name+g().constructor.name'],
  ['a shorthand with a default', 'function f({a=()=>6,b}){return{b,c:a()}}JSON.stringify(f({b:1}))'],
  ['the names of functions', 'function f(){}var g=()=>{},o={m(){}};f.name+g.name+o.m.name'],
  ['a class', 'class A{n=()=>this.m();m(){return 8}}new A().n()'],
])('the build keeps the meaning of %s', (_, code) => {
  expect(runInNewContext(eager(code))).toBe(runInNewContext(script(code)));
});

test('only the chosen functions are put in parentheses', () => {
  const source = script('var o={m(a){return a}},g=a=>a;function f(){}');
  expect(withEagerFunctions(source, () => false)).toBe(source);
  expect(withEagerFunctions(source, () => true)).toBe(
    script('var f=(function(){});var o={m:(function(a){return a})},g=(function(a){return(a)});;'),
  );
});
