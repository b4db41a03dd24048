const [name = 'speed', ...folders] = process.argv.slice(2);

const BENCHMARKS: Record<string, () => Promise<boolean>> = {
  speed: async () => (await import('./speed.ts')).speed(),
  corpus: async () => (await import('./corpus.ts')).corpus(folders),
  layouts: async () => (await import('./layouts.ts')).layouts(folders),
};

const benchmark = name === 'speed' || folders.length > 0 ? BENCHMARKS[name] : undefined;
if (!benchmark) console.error('Usage: npm run bench [-- corpus FOLDER... | layouts FOLDER...]');
process.exitCode = benchmark ? Number(!(await benchmark())) : 2;

export {};
