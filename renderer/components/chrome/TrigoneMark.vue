<template>
  <svg viewBox="0 0 24 24" fill="none" stroke="var(--accent)" stroke-linejoin="round" aria-hidden="true">
    <path d="M3.5 5.5Q12 2.5 20.5 5.5Q18.5 14 12 21Q5.5 14 3.5 5.5Z" />
    <circle cx="12" cy="10" r="2.2" fill="var(--accent)" stroke="none" />
  </svg>
</template>
