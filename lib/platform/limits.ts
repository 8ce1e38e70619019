const MB = 1024 * 1024;

export const MAX_POST_CHARACTERS = 32_000;
export const MAX_IMPORTED_POST_BYTES = MB;
// Markdown that exceeds one of these five limits is shown as plain text. Ordinary text never comes near them.
export const TOKENS_PER_CHARACTER = 4;
export const MAX_TOKENS = 500_000;
export const MAX_HTML_GROWTH = 40;
export const MAX_HTML_CHARACTERS = 6 * MAX_IMPORTED_POST_BYTES + 1000;
export const MAX_TEXT_SECONDS = 10;
/** Code that takes longer than this, for one post, is left without colours. */
export const MAX_HIGHLIGHT_MS = 1000;
/** Any further code in a post is left without colours. */
export const MAX_HIGHLIGHTED_CHARACTERS = 32_000;
export const MAX_TITLE_CHARACTERS = 255;
export const MAX_HANDLE_CHARACTERS = 30;
export const MAX_NAME_CHARACTERS = 100;
export const MAX_BIO_CHARACTERS = 500;
export const MAX_PROFILE_LINKS = 4;
export const MAX_PROFILE_LINK_CHARACTERS = 200;
export const MAX_QUOTING_REPLIES_SHOWN = 20;
export const MAX_FORUM_LINKS = 30;
/** Each may add 48 characters to a pin, which must fit in a URL. */
export const MAX_CLOSED_FORUMS = 100;
export const MAX_GROUPS_PER_RIGHT = 50;
export const MAX_SLUG_CHARACTERS = 64;
export const MAX_DESCRIPTION_CHARACTERS = 500;
export const MAX_WELCOME_CHARACTERS = 1000;
/** The longest of the site's own pages, such as its terms. */
export const MAX_DOCUMENT_CHARACTERS = 32_000;
export const MAX_SITE_LINKS = 8;
export const MAX_LINK_LABEL_CHARACTERS = 40;
export const MIN_PASSWORD_CHARACTERS = 8;
export const MAX_PASSWORD_CHARACTERS = 128;

export const CODE_DIGITS = 6;
export const CODE_MINUTES = 10;
export const CODE_GUESSES = 5;
export const QR_SECONDS = 120;
export const SESSION_DAYS = 30;
export const SHORT_TOKEN_SECONDS = 300;
/** For this long after signing in, someone may change how their account is signed in to. */
export const RECENT_SIGN_IN_MINUTES = 30;
export const CLAIM_LINK_DAYS = 7;
export const DEFAULT_INVITATION_DAYS = 7;
export const MAX_INVITATION_USES = 1_000_000;
export const MAX_PASSKEYS = 20;
export const RECOVERY_CODES = 10;
/** How long someone has to give their second factor, after the first. */
export const SECOND_FACTOR_MINUTES = 10;
/** Mail about a change to an account is given up if it cannot be sent in this time. */
export const SECURITY_MAIL_DAYS = 3;
export const MAX_API_TOKENS = 100;
export const MAX_DEVICES_SHOWN = 100;

/** The badges count this many unread threads at most, because every page of a member shows them. */
export const MAX_COUNTED_THREADS = 500;
export const UNDO_READ_MINUTES = 10;

/** A member who leaves something unread for this long gets a reminder by e-mail. */
export const AWAY_MINUTES = 10;
export const HOURS_BETWEEN_REMINDERS = 3;
export const MAX_PUSH_DEVICES = 10;
/** A push waits this long, and is not sent if the member reads the item meanwhile. */
export const PUSH_DELAY_SECONDS = 5;
/** A notification that grows while it is unread is pushed again after this long. */
export const PUSH_REPEAT_MINUTES = 5;
/** How long Dogear tries to hand over a push, and how long the push service then keeps it for the device. */
export const PUSH_HOURS = 24;
/** After this, a notification that has been read is deleted. */
export const READ_NOTIFICATION_DAYS = 90;
/** For this long, a second like or follow by the same account notifies nobody. */
export const SENT_NOTICE_DAYS = 30;
/** How long to keep abandoned jobs, reviews that were reopened, and group conversations without a message. */
export const LEFTOVER_DAYS = 30;

export const MAX_FILES = 20;
export const MAX_IMAGE_BYTES = 50 * MB;
/** A baseline JPEG is shrunk while it is decoded. An animation's limit is for all its frames. */
export const MAX_MEGAPIXELS = { still: 64, animation: 120, baselineJpeg: 210 };
/** For a video, and for a file that is offered as a download. */
export const MAX_FILE_BYTES = 100 * MB;
export const MAX_ALT_CHARACTERS = 1500;
export const MAX_FILE_NAME_CHARACTERS = 255;
export const IMAGE_TYPES = ["jpeg", "png", "gif", "webp", "avif", "heic"].map(
  (it) => `image/${it}`,
);
// The daily upload limits of one account.
export const DAILY_UPLOADS = 200;
export const DAILY_UPLOAD_BYTES = 1024 * MB;
/** An unused upload is kept this long, because a draft in a browser may still refer to it. */
export const UNUSED_UPLOAD_DAYS = 7;

export const MAX_POLL_OPTIONS = 20;
export const MAX_OPTION_CHARACTERS = 200;
/** Of all a poll's options together. */
export const MAX_POLL_BYTES = 4000;

/** The limits on fetching a link's page, and again on fetching its image. */
export const CARD_SECONDS = 10;
export const MAX_CARD_REDIRECTS = 5;
/** Only this much of a page is read. */
export const MAX_CARD_PAGE_BYTES = MB;
export const MAX_CARD_IMAGE_BYTES = 5 * MB;
export const MAX_CARD_TEXT_CHARACTERS = 200;

/** For how long a message whose answer was lost can be corrected by sending it again. */
export const MESSAGE_CORRECTION_MINUTES = 10;
export const MAX_CONVERSATION_MEMBERS = 20;
/** A post notifies at most this many of the accounts that it mentions. */
export const MAX_MENTIONS = 20;

export const MAX_REASON_CHARACTERS = 1000;
/** With a reported message, staff see the start of this many messages before it. */
export const REPORT_CONTEXT_MESSAGES = 2;
export const MAX_LISTED_WORDS = 2000;
export const MAX_MUTED_WORDS = 100;
/** How much of a post's HTML is searched for muted words. Only an imported post has more text. */
export const MAX_MUTED_HTML = 100_000;
export const MAX_WORD_CHARACTERS = 100;
export const MAX_MOVED_POSTS = 200;
/** No more than `MAX_MOVED_POSTS`, so that any selection can be moved. */
export const MAX_SELECTED_ITEMS = 200;
/** A thread with more posts is merged by a job, and not by the request. */
export const MAX_POSTS_MERGED_AT_ONCE = 1000;
export const MAX_WEBHOOKS = 20;
/** A webhook call that has not succeeded in this time is given up. */
export const WEBHOOK_CALL_DAYS = 3;
/** How long the admin is shown an outside service's last failure. */
export const SERVICE_FAILURE_DAYS = 7;
export const ACTIVITY_DAYS = 30;
/** The admin's chart counts this many posts, and as many sign-ups, of one day. */
export const MAX_COUNTED_IN_A_DAY = 50_000;
export const MAX_URL_CHARACTERS = 2000;

/** A comment has an entry in the list of each of its ancestors, so a deeper comment costs more to write. */
export const MAX_COMMENT_DEPTH = 1024;
/** How many list entries one step of a bulk operation on posts may change. */
export const ENTRIES_PER_BATCH = 2500;

export const MAX_TAG_CHARACTERS = 50;
/** Any further hashtags in a post stay plain text. */
export const MAX_TAGS = 20;
/** The page of tags shows this many. */
export const MAX_LISTED_TAGS = 100;

/** These two leave room for a whole title. */
export const MAX_QUERY_CHARACTERS = 300;
export const MAX_QUERY_TERMS = 50;
/** Search indexes this much of a post. Only an imported post can be longer. */
export const MAX_SEARCHED_CHARACTERS = 50_000;

/** In a post that a search result leads to. */
export const MAX_MARKED_MATCHES = 500;

/** Postgres refuses a text search document of over 1 MB. */
export const MAX_SEARCH_DOCUMENT_BYTES = 900_000;
/** How long a read may wait for a lock, so as to show what was written a moment ago. */
export const READ_PATIENCE_MS = 250;

export const DEFAULT_RADIUS_KM = 25;
export const MAX_RADIUS_KM = 500;

/** A post or a message within both of these limits is short, and is never cut to an excerpt. */
export const SHORT_HTML_BYTES = 2000;
export const SHORT_MEDIA_BYTES = 4000;
/** The total size of the long posts or messages in one response. Those beyond it are sent as excerpts. */
export const ANSWER_ROOM_BYTES = { items: 3 * MB, inner: MB };
/** A quoted post whose HTML and media descriptions are larger than this is always sent as an excerpt. */
export const MAX_QUOTED_BYTES = 4000;

/** How many ranks of a leaderboard are shown. A lower rank is estimated. */
export const EXACT_RANKS = 1000;

export const MAX_JSON_BYTES = MB;
export const MAX_IDEMPOTENCY_KEY_CHARACTERS = 255;
/** The total size of the long responses kept for one account's idempotency keys. Past it the oldest are dropped. */
export const MAX_KEPT_ANSWER_BYTES = 32 * MB;

export const MAX_INGEST_BYTES = 32 * MB;
export const MAX_INGEST_RECORDS = 10_000;
/** The limit on the sum of the depths of all comments in one ingest request. */
export const MAX_INGEST_DEPTH = 1_000_000;
/** A ref and a `source` of this length still fit in an index row, even in four-byte characters. */
export const MAX_REF_CHARACTERS = 300;
/** An import counts every bad item that it skips, and describes this many of them. */
export const MAX_IMPORT_PROBLEMS = 20;
export const MAX_IMPORT_PROBLEM_CHARACTERS = 300;
export const MAX_TOPIC_BYTES = 256 * MB;
export const MAX_MAIL_BYTES = 64 * MB;
/** The largest archive that a member may upload. `dogear import` takes any size. */
export const MAX_ARCHIVE_BYTES = 1024 * MB;
export const DAILY_ARCHIVES = 10;
/** What a zip may expand to, as a multiple of its size. Real ones stay under 30. */
export const MAX_ARCHIVE_GROWTH = 200;
export const MAX_ARCHIVE_FILES = 500_000;
/** The longest record or row of an import. Escaping can make a post six times its own size. */
export const MAX_LINE_CHARACTERS = 8 * MB;
