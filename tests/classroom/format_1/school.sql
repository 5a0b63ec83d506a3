-- A school as version 0.1.0 stored it, made through its pages. Every password is schools.PASSWORD.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE answers (
	id INTEGER NOT NULL, 
	learner_id INTEGER NOT NULL, 
	questionnaire VARCHAR NOT NULL, 
	given JSON NOT NULL, 
	CONSTRAINT pk_answers PRIMARY KEY (id), 
	CONSTRAINT fk_answers_learner_id FOREIGN KEY(learner_id) REFERENCES users (id) ON DELETE CASCADE, 
	CONSTRAINT uq_answers_learner_id UNIQUE (learner_id, questionnaire)
);
INSERT INTO "answers" VALUES(1,3,'background','{"language": "Polish", "age": "16\u201318"}');
INSERT INTO "answers" VALUES(2,3,'survey','{"writing": "4"}');
CREATE TABLE class_keys (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	code VARCHAR NOT NULL, 
	is_open BOOLEAN NOT NULL, 
	CONSTRAINT fk_class_keys_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT uq_class_keys_code UNIQUE (code)
);
INSERT INTO "class_keys" VALUES(1,1,'KMW2-JSQ6-DKEJ',1);
INSERT INTO "class_keys" VALUES(2,2,'JEP4-FYCK-KNW6',1);
CREATE TABLE classes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	teacher_id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	asks_background BOOLEAN NOT NULL, 
	asks_survey BOOLEAN NOT NULL, 
	CONSTRAINT fk_classes_teacher_id FOREIGN KEY(teacher_id) REFERENCES users (id)
);
INSERT INTO "classes" VALUES(1,2,'9B',1,1);
INSERT INTO "classes" VALUES(2,4,'9B',0,0);
CREATE TABLE invitations (
	id INTEGER NOT NULL, 
	token_hash VARCHAR NOT NULL, 
	role VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_invitations PRIMARY KEY (id), 
	CONSTRAINT uq_invitations_token_hash UNIQUE (token_hash)
);
INSERT INTO "invitations" VALUES(1,'341294970016e628e15efe3f31fd42756742e73f0fb9ccf70c57f5baaf962903','teacher','2027-01-09 16:16:16.086979');
CREATE TABLE logins (
	id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	token_hash VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_logins PRIMARY KEY (id), 
	CONSTRAINT fk_logins_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, 
	CONSTRAINT uq_logins_token_hash UNIQUE (token_hash)
);
INSERT INTO "logins" VALUES(1,1,'64146ace65267306ab27701ec8d79162cf017678b28fceb66ef371577f29e95f','2027-01-03 00:16:02.529505');
INSERT INTO "logins" VALUES(2,2,'a4b47bd2e334563d44ebf85d323e576966a5d0aae0f942cacef57b9d2c5e62e3','2027-01-03 00:16:03.181525');
INSERT INTO "logins" VALUES(3,3,'9762b7c7b331fc36d078387782bfe62eabe084d0f1d7a75f0e1e6e849026bd96','2027-01-03 00:16:04.005524');
INSERT INTO "logins" VALUES(4,4,'e28b0b239b4362db9b42a2cd198151c472e9d3df9b6bbfe244b9a1cf97cb4d11','2027-01-03 00:16:06.101558');
INSERT INTO "logins" VALUES(5,5,'bace06a923a5e04d84fd6ba343ccd9383fb46d6888ff9745c86ac71613091df2','2027-01-03 00:16:06.657489');
INSERT INTO "logins" VALUES(6,6,'adcbea6dba5e6b8b1490f82d8806440e0d4e72793fd9ec0051455d01efd4d5fb','2027-01-03 00:16:07.300354');
CREATE TABLE memberships (
	id INTEGER NOT NULL, 
	learner_id INTEGER NOT NULL, 
	class_id INTEGER NOT NULL, 
	CONSTRAINT pk_memberships PRIMARY KEY (id), 
	CONSTRAINT fk_memberships_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_memberships_learner_id FOREIGN KEY(learner_id) REFERENCES users (id) ON DELETE CASCADE, 
	CONSTRAINT uq_memberships_learner_id UNIQUE (learner_id)
);
INSERT INTO "memberships" VALUES(1,3,1);
INSERT INTO "memberships" VALUES(2,5,2);
INSERT INTO "memberships" VALUES(3,6,1);
CREATE TABLE mistakes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	response_id INTEGER NOT NULL, 
	signature VARCHAR NOT NULL, 
	category VARCHAR NOT NULL, 
	dismissed BOOLEAN NOT NULL, 
	CONSTRAINT fk_mistakes_response_id FOREIGN KEY(response_id) REFERENCES responses (id) ON DELETE CASCADE, 
	CONSTRAINT uq_mistakes_response_id UNIQUE (response_id, signature)
);
INSERT INTO "mistakes" VALUES(1,1,'cd08f094b5c445b8','verb_tense',0);
INSERT INTO "mistakes" VALUES(2,1,'cd254a475de218f9','spelling',0);
INSERT INTO "mistakes" VALUES(3,1,'3c197e59adcc41ac','verb_agreement',0);
INSERT INTO "mistakes" VALUES(4,1,'d5672b9dc72b4231','noun_number',0);
INSERT INTO "mistakes" VALUES(5,1,'d3ac82fd28dd75d0','verb_agreement',0);
INSERT INTO "mistakes" VALUES(6,1,'f9af0aec52895c33','inflection',1);
INSERT INTO "mistakes" VALUES(7,1,'b9c3f35a37c76689','verb_form',0);
INSERT INTO "mistakes" VALUES(8,1,'c2882db65ea87278','spelling',0);
CREATE TABLE responses (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	task_id INTEGER NOT NULL, 
	learner_id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	revision_count INTEGER NOT NULL, 
	saved_at DATETIME NOT NULL, 
	text VARCHAR NOT NULL, 
	CONSTRAINT fk_responses_learner_id FOREIGN KEY(learner_id) REFERENCES users (id) ON DELETE CASCADE, 
	CONSTRAINT fk_responses_task_id FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE, 
	CONSTRAINT uq_responses_task_id UNIQUE (task_id, learner_id)
);
INSERT INTO "responses" VALUES(1,1,3,3,2,'2027-01-02 16:16:05.317233','Dear Sam,

Thank you for your letter. Last month I have moved to a small town near the sea. I like it very much. My new flat is not big, but it has a beautifull view of the harbour. Every morning I go to work by bike because the buses is always full.

My neighbour gave me some useful informations about the town. She work in a bakery and knows everybody. Last Saturday she showed me the market, where we buyed some fresh fish.

I hope you can visit me in summer. I am looking forward to see you.

Best wishes,
Ana

It is a beautifull day. It is a beautifull day. 🐕 A draft.');
INSERT INTO "responses" VALUES(3,1,6,1,1,'2027-01-02 16:16:11.607946','My brother swim while the gateway is down.');
CREATE TABLE revisions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	response_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	word_count INTEGER NOT NULL, 
	value DOUBLE, 
	level VARCHAR, 
	flags VARCHAR NOT NULL, 
	teacher_level VARCHAR, 
	comment VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	feedback JSON, 
	CONSTRAINT fk_revisions_response_id FOREIGN KEY(response_id) REFERENCES responses (id) ON DELETE CASCADE, 
	CONSTRAINT uq_revisions_response_id UNIQUE (response_id, number)
);
INSERT INTO "revisions" VALUES(1,1,1,'2027-01-02 16:16:04.444384',112,27.6089,'A2','','B2','Well done','Dear Sam,

Thank you for your letter. Last month I have moved to a small town near the sea. I like it very much. My new flat is not big, but it has a beautifull view of the harbour. Every morning I go to work by bike because the buses is always full.

My neighbour gave me some useful informations about the town. She work in a bakery and knows everybody. Last Saturday she showed me the market, where we buyed some fresh fish.

I hope you can visit me in summer. I am looking forward to see you.

Best wishes,
Ana

It is a beautifull day. It is a beautifull day. 🐕','{"id": null, "status": "complete", "parts": {"score": "ok", "sentences": "ok", "errors": "ok", "coherence": "ok"}, "unavailable": [], "text": "Dear Sam,\n\nThank you for your letter. Last month I have moved to a small town near the sea. I like it very much. My new flat is not big, but it has a beautifull view of the harbour. Every morning I go to work by bike because the buses is always full.\n\nMy neighbour gave me some useful informations about the town. She work in a bakery and knows everybody. Last Saturday she showed me the market, where we buyed some fresh fish.\n\nI hope you can visit me in summer. I am looking forward to see you.\n\nBest wishes,\nAna\n\nIt is a beautifull day. It is a beautifull day. \ud83d\udc15", "offsets": "codepoint", "source_map": null, "word_count": 112, "score": {"value": 27.6089, "cefr": "A2", "cefr_range": ["A1", "B1"], "fce_mark": 24.0741, "target": {"level": "B1", "met": false, "fraction": 0.5015}, "custom": null, "traits": {"cohesion": 2.9954, "syntax": 2.9373, "vocabulary": 2.9601, "phraseology": 3.0073, "grammar": 3.0993, "conventions": 3.0083}, "reasons": [{"message": "Write more. Give reasons and examples for your ideas.", "message_id": "work_on.development", "args": {}, "kind": "work_on"}, {"message": "Try more kinds of sentence, with words like \u201cwhich\u201d, \u201calthough\u201d and \u201cif\u201d.", "message_id": "work_on.syntax", "args": {}, "kind": "work_on"}, {"message": "Try some more advanced and exact words.", "message_id": "work_on.vocabulary", "args": {}, "kind": "work_on"}]}, "flags": [], "sentences": [{"start": 0, "end": 9, "score": 0.8696, "band": "excellent"}, {"start": 11, "end": 37, "score": 0.8927, "band": "excellent"}, {"start": 38, "end": 91, "score": 0.4982, "band": "acceptable"}, {"start": 92, "end": 112, "score": 0.835, "band": "excellent"}, {"start": 113, "end": 181, "score": 0.5623, "band": "acceptable"}, {"start": 182, "end": 250, "score": 0.546, "band": "acceptable"}, {"start": 252, "end": 313, "score": 0.5817, "band": "acceptable"}, {"start": 314, "end": 355, "score": 0.4955, "band": "acceptable"}, {"start": 356, "end": 427, "score": 0.551, "band": "acceptable"}, {"start": 429, "end": 463, "score": 0.8411, "band": "excellent"}, {"start": 464, "end": 496, "score": 0.4693, "band": "acceptable"}, {"start": 498, "end": 510, "score": 0.8592, "band": "excellent"}, {"start": 511, "end": 514, "score": 0.8357, "band": "excellent"}, {"start": 516, "end": 539, "score": 0.4796, "band": "acceptable"}, {"start": 540, "end": 563, "score": 0.4796, "band": "acceptable"}], "errors": [{"start": 51, "end": 61, "message": "Check the tense or the helping verb. \u201cI moved\u201d fits better here.", "message_id": "tense.other", "args": {"phrase": "I moved"}, "text": "have moved", "suggestions": ["moved"], "category": "verb_tense", "hint": "Think about time: past, present or future?", "hint_id": "hint.verb_tense", "confidence": 0.892, "priority": 6, "source": "editor"}, {"start": 150, "end": 160, "message": "\u201cbeautiful\u201d has only one \u201cl\u201d at this place.", "message_id": "spelling.single", "args": {"fix": "beautiful", "letter": "l"}, "text": "beautifull", "suggestions": ["beautiful"], "category": "spelling", "hint": "Check your spelling here.", "hint_id": "hint.spelling", "confidence": 0.9495, "priority": 9, "source": "speller"}, {"start": 235, "end": 237, "message": "\u201cbuses\u201d is plural, so the verb is \u201care\u201d.", "message_id": "agreement.plural", "args": {"subject": "buses", "fix": "are"}, "text": "is", "suggestions": ["are"], "category": "verb_agreement", "hint": "Check: verb and subject must match.", "hint_id": "hint.verb_agreement", "confidence": 0.8956, "priority": 7, "source": "editor"}, {"start": 285, "end": 297, "message": "\u201cinformation\u201d is uncountable, so it has no plural.", "message_id": "number.uncountable", "args": {"fix": "information"}, "text": "informations", "suggestions": ["information"], "category": "noun_number", "hint": "Singular or plural?", "hint_id": "hint.noun_number", "confidence": 0.9648, "priority": 4, "source": "inflection"}, {"start": 318, "end": 322, "message": "After \u201cShe\u201d, use \u201cworks\u201d.", "message_id": "agreement.pronoun", "args": {"subject": "She", "fix": "works"}, "text": "work", "suggestions": ["works"], "category": "verb_agreement", "hint": "Check: verb and subject must match.", "hint_id": "hint.verb_agreement", "confidence": 0.9159, "priority": 2, "source": "editor"}, {"start": 405, "end": 410, "message": "The past form of \u201cbuy\u201d is \u201cbought\u201d, not \u201cbuyed\u201d.", "message_id": "inflection.past", "args": {"lemma": "buy", "fix": "bought", "word": "buyed"}, "text": "buyed", "suggestions": ["bought"], "category": "inflection", "hint": "Check how this word changes its ending.", "hint_id": "hint.inflection", "confidence": 0.8342, "priority": 3, "source": "inflection"}, {"start": 488, "end": 491, "message": "After \u201cforward to\u201d, use the -ing form of the verb: \u201cseeing\u201d.", "message_id": "verb.gerund", "args": {"before": "forward to", "fix": "seeing"}, "text": "see", "suggestions": ["seeing"], "category": "verb_form", "hint": "Which verb form fits here?", "hint_id": "hint.verb_form", "confidence": 0.9436, "priority": 1, "source": "ngram"}, {"start": 524, "end": 534, "message": "\u201cbeautiful\u201d has only one \u201cl\u201d at this place.", "message_id": "spelling.single", "args": {"fix": "beautiful", "letter": "l"}, "text": "beautifull", "suggestions": ["beautiful"], "category": "spelling", "hint": "Check your spelling here.", "hint_id": "hint.spelling", "confidence": 0.9581, "priority": 5, "source": "speller"}, {"start": 548, "end": 558, "message": "\u201cbeautiful\u201d has only one \u201cl\u201d at this place.", "message_id": "spelling.single", "args": {"fix": "beautiful", "letter": "l"}, "text": "beautifull", "suggestions": ["beautiful"], "category": "spelling", "hint": "Check your spelling here.", "hint_id": "hint.spelling", "confidence": 0.9581, "priority": 8, "source": "speller"}], "suspects": [], "coherence": {"score": 0.822, "relevance": 0.9562, "measures": null, "transitions": [{"start": 11, "end": 37, "score": 0.9973, "message": null, "message_id": null, "args": {}}, {"start": 38, "end": 91, "score": 0.9186, "message": null, "message_id": null, "args": {}}, {"start": 92, "end": 112, "score": 0.6884, "message": null, "message_id": null, "args": {}}, {"start": 113, "end": 181, "score": 0.7992, "message": null, "message_id": null, "args": {}}, {"start": 182, "end": 250, "score": 0.5024, "message": null, "message_id": null, "args": {}}, {"start": 252, "end": 313, "score": 0.481, "message": null, "message_id": null, "args": {}}, {"start": 314, "end": 355, "score": 0.7135, "message": null, "message_id": null, "args": {}}, {"start": 356, "end": 427, "score": 0.4113, "message": null, "message_id": null, "args": {}}, {"start": 429, "end": 463, "score": 0.4336, "message": null, "message_id": null, "args": {}}, {"start": 464, "end": 496, "score": 0.8109, "message": null, "message_id": null, "args": {}}, {"start": 498, "end": 510, "score": 0.9669, "message": null, "message_id": null, "args": {}}, {"start": 511, "end": 514, "score": 0.9657, "message": null, "message_id": null, "args": {}}, {"start": 516, "end": 539, "score": 0.9224, "message": null, "message_id": null, "args": {}}, {"start": 540, "end": 563, "score": 0.9931, "message": null, "message_id": null, "args": {}}]}, "models": {"script-scorer": "ff649e", "sentence-scorer": "2a8eec", "error-detector": "16418a", "coherence": "cabff5"}}');
INSERT INTO "revisions" VALUES(2,1,2,'2027-01-02 16:16:05.155400',112,28.7824,'A2','',NULL,'','Dear Sam,

Thank you for your letter. Last month I have moved to a small town near the sea. I like it very much. My new flat is not big, but it has a beautiful view of the harbour. Every morning I go to work by bike because the buses is always full.

My neighbour gave me some useful informations about the town. She work in a bakery and knows everybody. Last Saturday she showed me the market, where we buyed some fresh fish.

I hope you can visit me in summer. I am looking forward to see you.

Best wishes,
Ana

It is a beautifull day. It is a beautifull day. 🐕','{"id": null, "status": "complete", "parts": {"score": "ok", "sentences": "ok", "errors": "ok", "coherence": "ok"}, "unavailable": [], "text": "Dear Sam,\n\nThank you for your letter. Last month I have moved to a small town near the sea. I like it very much. My new flat is not big, but it has a beautiful view of the harbour. Every morning I go to work by bike because the buses is always full.\n\nMy neighbour gave me some useful informations about the town. She work in a bakery and knows everybody. Last Saturday she showed me the market, where we buyed some fresh fish.\n\nI hope you can visit me in summer. I am looking forward to see you.\n\nBest wishes,\nAna\n\nIt is a beautifull day. It is a beautifull day. \ud83d\udc15", "offsets": "codepoint", "source_map": null, "word_count": 112, "score": {"value": 28.7824, "cefr": "A2", "cefr_range": ["A1", "B1"], "fce_mark": 24.5299, "target": {"level": "B1", "met": false, "fraction": 0.5171}, "custom": null, "traits": {"cohesion": 3.0033, "syntax": 2.9644, "vocabulary": 2.9933, "phraseology": 3.0307, "grammar": 3.1072, "conventions": 3.0703}, "reasons": [{"message": "Write more. Give reasons and examples for your ideas.", "message_id": "work_on.development", "args": {}, "kind": "work_on"}, {"message": "Try more kinds of sentence, with words like \u201cwhich\u201d, \u201calthough\u201d and \u201cif\u201d.", "message_id": "work_on.syntax", "args": {}, "kind": "work_on"}, {"message": "Try some more advanced and exact words.", "message_id": "work_on.vocabulary", "args": {}, "kind": "work_on"}]}, "flags": [], "sentences": [{"start": 0, "end": 9, "score": 0.8696, "band": "excellent"}, {"start": 11, "end": 37, "score": 0.8927, "band": "excellent"}, {"start": 38, "end": 91, "score": 0.4982, "band": "acceptable"}, {"start": 92, "end": 112, "score": 0.835, "band": "excellent"}, {"start": 113, "end": 180, "score": 0.9067, "band": "excellent"}, {"start": 181, "end": 249, "score": 0.546, "band": "acceptable"}, {"start": 251, "end": 312, "score": 0.5817, "band": "acceptable"}, {"start": 313, "end": 354, "score": 0.4955, "band": "acceptable"}, {"start": 355, "end": 426, "score": 0.551, "band": "acceptable"}, {"start": 428, "end": 462, "score": 0.8411, "band": "excellent"}, {"start": 463, "end": 495, "score": 0.4693, "band": "acceptable"}, {"start": 497, "end": 509, "score": 0.8592, "band": "excellent"}, {"start": 510, "end": 513, "score": 0.8357, "band": "excellent"}, {"start": 515, "end": 538, "score": 0.4796, "band": "acceptable"}, {"start": 539, "end": 562, "score": 0.4796, "band": "acceptable"}], "errors": [{"start": 51, "end": 61, "message": "Check the tense or the helping verb. \u201cI moved\u201d fits better here.", "message_id": "tense.other", "args": {"phrase": "I moved"}, "text": "have moved", "suggestions": ["moved"], "category": "verb_tense", "hint": "Think about time: past, present or future?", "hint_id": "hint.verb_tense", "confidence": 0.892, "priority": 6, "source": "editor"}, {"start": 234, "end": 236, "message": "\u201cbuses\u201d is plural, so the verb is \u201care\u201d.", "message_id": "agreement.plural", "args": {"subject": "buses", "fix": "are"}, "text": "is", "suggestions": ["are"], "category": "verb_agreement", "hint": "Check: verb and subject must match.", "hint_id": "hint.verb_agreement", "confidence": 0.8956, "priority": 7, "source": "editor"}, {"start": 284, "end": 296, "message": "\u201cinformation\u201d is uncountable, so it has no plural.", "message_id": "number.uncountable", "args": {"fix": "information"}, "text": "informations", "suggestions": ["information"], "category": "noun_number", "hint": "Singular or plural?", "hint_id": "hint.noun_number", "confidence": 0.9648, "priority": 4, "source": "inflection"}, {"start": 317, "end": 321, "message": "After \u201cShe\u201d, use \u201cworks\u201d.", "message_id": "agreement.pronoun", "args": {"subject": "She", "fix": "works"}, "text": "work", "suggestions": ["works"], "category": "verb_agreement", "hint": "Check: verb and subject must match.", "hint_id": "hint.verb_agreement", "confidence": 0.9159, "priority": 2, "source": "editor"}, {"start": 404, "end": 409, "message": "The past form of \u201cbuy\u201d is \u201cbought\u201d, not \u201cbuyed\u201d.", "message_id": "inflection.past", "args": {"lemma": "buy", "fix": "bought", "word": "buyed"}, "text": "buyed", "suggestions": ["bought"], "category": "inflection", "hint": "Check how this word changes its ending.", "hint_id": "hint.inflection", "confidence": 0.8342, "priority": 3, "source": "inflection"}, {"start": 487, "end": 490, "message": "After \u201cforward to\u201d, use the -ing form of the verb: \u201cseeing\u201d.", "message_id": "verb.gerund", "args": {"before": "forward to", "fix": "seeing"}, "text": "see", "suggestions": ["seeing"], "category": "verb_form", "hint": "Which verb form fits here?", "hint_id": "hint.verb_form", "confidence": 0.9436, "priority": 1, "source": "ngram"}, {"start": 523, "end": 533, "message": "\u201cbeautiful\u201d has only one \u201cl\u201d at this place.", "message_id": "spelling.single", "args": {"fix": "beautiful", "letter": "l"}, "text": "beautifull", "suggestions": ["beautiful"], "category": "spelling", "hint": "Check your spelling here.", "hint_id": "hint.spelling", "confidence": 0.9581, "priority": 5, "source": "speller"}, {"start": 547, "end": 557, "message": "\u201cbeautiful\u201d has only one \u201cl\u201d at this place.", "message_id": "spelling.single", "args": {"fix": "beautiful", "letter": "l"}, "text": "beautifull", "suggestions": ["beautiful"], "category": "spelling", "hint": "Check your spelling here.", "hint_id": "hint.spelling", "confidence": 0.9581, "priority": 8, "source": "speller"}], "suspects": [], "coherence": {"score": 0.8296, "relevance": 0.9564, "measures": null, "transitions": [{"start": 11, "end": 37, "score": 0.9976, "message": null, "message_id": null, "args": {}}, {"start": 38, "end": 91, "score": 0.9234, "message": null, "message_id": null, "args": {}}, {"start": 92, "end": 112, "score": 0.7051, "message": null, "message_id": null, "args": {}}, {"start": 113, "end": 180, "score": 0.8197, "message": null, "message_id": null, "args": {}}, {"start": 181, "end": 249, "score": 0.4503, "message": null, "message_id": null, "args": {}}, {"start": 251, "end": 312, "score": 0.474, "message": null, "message_id": null, "args": {}}, {"start": 313, "end": 354, "score": 0.7196, "message": null, "message_id": null, "args": {}}, {"start": 355, "end": 426, "score": 0.4064, "message": null, "message_id": null, "args": {}}, {"start": 428, "end": 462, "score": 0.4302, "message": null, "message_id": null, "args": {}}, {"start": 463, "end": 495, "score": 0.818, "message": null, "message_id": null, "args": {}}, {"start": 497, "end": 509, "score": 0.9698, "message": null, "message_id": null, "args": {}}, {"start": 510, "end": 513, "score": 0.968, "message": null, "message_id": null, "args": {}}, {"start": 515, "end": 538, "score": 0.9258, "message": null, "message_id": null, "args": {}}, {"start": 539, "end": 562, "score": 0.9934, "message": null, "message_id": null, "args": {}}]}, "models": {"script-scorer": "ff649e", "sentence-scorer": "2a8eec", "error-detector": "16418a", "coherence": "cabff5"}}');
INSERT INTO "revisions" VALUES(3,3,1,'2027-01-02 16:16:11.617815',8,NULL,NULL,'',NULL,'','My brother swim while the gateway is down.',NULL);
CREATE TABLE set_aside (
	id INTEGER NOT NULL, 
	response_id INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	text VARCHAR NOT NULL, 
	CONSTRAINT pk_set_aside PRIMARY KEY (id), 
	CONSTRAINT fk_set_aside_response_id FOREIGN KEY(response_id) REFERENCES responses (id) ON DELETE CASCADE
);
INSERT INTO "set_aside" VALUES(1,1,'2027-01-02 16:16:05.264563','From another tab.');
CREATE TABLE tasks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	title VARCHAR NOT NULL, 
	instructions VARCHAR NOT NULL, 
	fewest_words INTEGER NOT NULL, 
	most_words INTEGER NOT NULL, 
	target_level VARCHAR NOT NULL, 
	hints_only BOOLEAN NOT NULL, 
	hides_level BOOLEAN NOT NULL, 
	CONSTRAINT fk_tasks_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "tasks" VALUES(1,1,'My town','Write to a friend about your new town.',50,150,'B1',0,0);
CREATE TABLE users (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	role VARCHAR NOT NULL, 
	username VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	password_hash VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT uq_users_username UNIQUE (username)
);
INSERT INTO "users" VALUES(1,'administrator','head','Head','$argon2id$v=19$m=65536,t=3,p=4$6Y2GhcZOR+kJlTwddIWtRw$ZGMvekt2Y7ENIDMsQ3ih2qNC0dxWgweDgYTyPQD39ks','2027-01-02 16:16:02.521505');
INSERT INTO "users" VALUES(2,'teacher','teacher','Teacher','$argon2id$v=19$m=65536,t=3,p=4$/CSuhdATisMT04ZcFMpccQ$obEpME6gv87QuvVJ011RDscK/LGShSxbCL4cBhcLQ4E','2027-01-02 16:16:03.179319');
INSERT INTO "users" VALUES(3,'learner','ana','Ana','$argon2id$v=19$m=65536,t=3,p=4$bNk+v+xI1YzaCXjoKurx/Q$x6FOTTQtGk/tIu5s8NpXDfOCdQ7UEZG5D4u8fHStZ48','2027-01-02 16:16:03.987309');
INSERT INTO "users" VALUES(4,'teacher','colleague','Colleague','$argon2id$v=19$m=65536,t=3,p=4$zKzjo1r9LomnyTwD9Y+I6Q$Osk+PkxZgS2Q0g5peqzBGrbU7J+7Eyr9Z2IUzQuAVtg','2027-01-02 16:16:06.093813');
INSERT INTO "users" VALUES(5,'learner','cai','Cai','$argon2id$v=19$m=65536,t=3,p=4$RYgf5xqMIQHhQgwazvFQGw$GrDNHVL2yEUlKq10rJMDDd6FyzsT81S276X+PIhi+Js','2027-01-02 16:16:06.643294');
INSERT INTO "users" VALUES(6,'learner','ben','Ben','$argon2id$v=19$m=65536,t=3,p=4$Jqkpvn+4Qgurjs+o9mFjzA$pVi0CZS2ulJ2cEQeqQ9vmMyNMBTeNgo49B7kntOnJTc','2027-01-02 16:16:07.282122');
CREATE INDEX ix_answers_learner_id ON answers (learner_id);
CREATE INDEX ix_classes_teacher_id ON classes (teacher_id);
CREATE INDEX ix_logins_user_id ON logins (user_id);
CREATE INDEX ix_class_keys_class_id ON class_keys (class_id);
CREATE INDEX ix_memberships_class_id ON memberships (class_id);
CREATE INDEX ix_memberships_learner_id ON memberships (learner_id);
CREATE INDEX ix_tasks_class_id ON tasks (class_id);
CREATE INDEX ix_responses_learner_id ON responses (learner_id);
CREATE INDEX ix_responses_task_id ON responses (task_id);
CREATE INDEX ix_mistakes_response_id ON mistakes (response_id);
CREATE INDEX ix_revisions_response_id ON revisions (response_id);
CREATE INDEX ix_set_aside_response_id ON set_aside (response_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('users',7);
INSERT INTO "sqlite_sequence" VALUES('classes',2);
INSERT INTO "sqlite_sequence" VALUES('class_keys',2);
INSERT INTO "sqlite_sequence" VALUES('tasks',1);
INSERT INTO "sqlite_sequence" VALUES('responses',3);
INSERT INTO "sqlite_sequence" VALUES('revisions',3);
INSERT INTO "sqlite_sequence" VALUES('mistakes',8);
COMMIT;
