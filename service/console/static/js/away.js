// While the database is away. Reloading only once it is back spares a screen reader the same page over and over.

const LOOK_AGAIN = 3_000;

async function look() {
  const answer = await fetch(location.href).catch(() => null);
  if (answer && answer.status !== 503) location.reload();
  else setTimeout(look, LOOK_AGAIN);
}

setTimeout(look, LOOK_AGAIN);
