import fc from 'fast-check';

fc.configureGlobal({ seed: 263, numRuns: 60 });
