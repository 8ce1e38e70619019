export default { dialect: "postgresql", schema: "./db/schema", out: "./db/migrations" };
