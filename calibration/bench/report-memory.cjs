const { readFileSync, writeSync } = require('node:fs');

// On Linux `maxRSS` starts at the size of the parent that forked this process, so the kernel's own mark is used.
function peakKilobytes() {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS;
  return /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
}

process.on('exit', () => writeSync(2, `peak kilobytes: ${peakKilobytes()}\n`));
