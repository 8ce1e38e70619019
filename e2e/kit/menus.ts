/** Opens the menu of a post, which comes before those of its comments, and chooses an item. */
export async function choose(post, item) {
  await post.getByRole("button", { name: "More", exact: true }).first().click();
  await post.locator(":popover-open").getByText(item).click();
}

/** The button of the site's menu shows who is signed in. */
export const accountButton = (page) => page.getByRole("button", { name: "Menu", exact: true });
