export const SAMPLE = {
  prompt: "You have moved to a new town. Write to a friend. Describe your new home, tell them about someone you have met, and invite them to visit. Write 80 to 120 words.",
  target: "B1",
  text: `Dear Sam,

Thank you for your letter. Last month I have moved to a small town near the sea. I like it very much. My new flat is not big, but it has a beautifull view of the harbour. Every morning I go to work by bike because the buses is always full.

My neighbour gave me some useful informations about the town. She work in a bakery and knows everybody. Last Saturday she showed me the market, where we buyed some fresh fish.

I hope you can visit me in summer. I am looking forward to see you.

Best wishes,
Ana`,
};
