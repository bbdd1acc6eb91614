-- A small campaign as format 1 saved it. Never edit this: users have files like it.
PRAGMA application_id = 1179407428;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE absence (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	ship_id INTEGER NOT NULL,
	kind VARCHAR NOT NULL,
	start INTEGER NOT NULL,
	yard_weeks INTEGER NOT NULL,
	trials_weeks INTEGER NOT NULL,
	training_weeks INTEGER NOT NULL,
	leave_weeks INTEGER NOT NULL,
	planned_yard_weeks INTEGER NOT NULL,
	planned_trials_weeks INTEGER NOT NULL,
	planned_training_weeks INTEGER NOT NULL,
	planned_leave_weeks INTEGER NOT NULL,
	due INTEGER,
	service_year INTEGER,
	status VARCHAR NOT NULL,
	locked BOOLEAN NOT NULL,
	touched BOOLEAN NOT NULL,
	missed INTEGER,
	made_good BOOLEAN NOT NULL,
	recalled_from VARCHAR,
	return_day INTEGER,
	convert_to INTEGER,
	repair_first VARCHAR NOT NULL,
	CONSTRAINT fk_absence_ship_id FOREIGN KEY(ship_id) REFERENCES ship (id),
	CONSTRAINT fk_absence_convert_to FOREIGN KEY(convert_to) REFERENCES design (id)
);
INSERT INTO "absence" VALUES(1,1,'maintenance',113549,6,0,4,4,6,0,4,4,113549,1,'booked',1,0,NULL,0,NULL,NULL,NULL,'');
INSERT INTO "absence" VALUES(2,1,'maintenance',113601,6,0,4,4,6,0,4,4,113601,2,'booked',0,0,NULL,0,NULL,NULL,NULL,'');
CREATE TABLE campaign (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	start_week INTEGER NOT NULL,
	week INTEGER NOT NULL,
	seed INTEGER NOT NULL,
	house_rules VARCHAR NOT NULL,
	war_week INTEGER,
	hex_hundredths_ly INTEGER NOT NULL
);
INSERT INTO "campaign" VALUES(1,113516,113516,1,'{"tank_percent":20,"fp_per_mass":10,"standard_range_ly":10,"jumps_per_tank":1,"flat_burn":false,"pump_fp_per_turn":20,"ships_alongside":4,"gas_giant_turns":1,"ocean_turns":2,"ice_turns":5,"shuttle_flight_turns":2,"refining_percent":20,"slip_weeks":8,"month_weeks":4,"missed_major_checks":2,"maintenance_checks_everything":false,"run_on_cost_percent":5,"refit_recall_most_weeks":10,"major_recall_most_weeks":6,"minor_recall_weeks":1,"refit_percentage_weeks":8,"major_percentage_weeks":4,"least_screen_mass":3,"streamlining_points":0,"life_plan":{"stages":[{"years":4,"kind":"maintenance","lengths":[6,0,4,4],"cost_percent":10},{"years":1,"kind":"major-maintenance","lengths":[20,8,8,4],"cost_percent":10},{"years":4,"kind":"maintenance","lengths":[6,0,4,4],"cost_percent":10},{"years":2,"kind":"refit","lengths":[64,20,20,0],"cost_percent":15},{"years":4,"kind":"maintenance","lengths":[6,0,4,4],"cost_percent":15},{"years":1,"kind":"major-maintenance","lengths":[20,8,8,4],"cost_percent":20},{"years":4,"kind":"maintenance","lengths":[10,0,4,4],"cost_percent":20}]}}',NULL,100);
CREATE TABLE design (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	name VARCHAR NOT NULL,
	mass INTEGER NOT NULL,
	thrust INTEGER NOT NULL,
	frame VARCHAR,
	hull VARCHAR NOT NULL,
	jump_range_ly INTEGER,
	tug BOOLEAN NOT NULL,
	streamlining VARCHAR NOT NULL,
	source VARCHAR NOT NULL,
	stock BOOLEAN NOT NULL,
	earlier_mark_id INTEGER,
	CONSTRAINT fk_design_earlier_mark_id FOREIGN KEY(earlier_mark_id) REFERENCES design (id)
);
INSERT INTO "design" VALUES(1,'Corvette',6,8,NULL,'warship',NULL,0,'none','',1,NULL);
CREATE TABLE document (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	body VARCHAR NOT NULL
);
CREATE TABLE fault (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	ship_id INTEGER NOT NULL,
	system VARCHAR NOT NULL,
	effect VARCHAR NOT NULL,
	CONSTRAINT fk_fault_ship_id FOREIGN KEY(ship_id) REFERENCES ship (id)
);
INSERT INTO "fault" VALUES(1,1,'ftl','failed');
CREATE TABLE fitting (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	design_id INTEGER NOT NULL,
	"key" INTEGER NOT NULL,
	type VARCHAR NOT NULL,
	count INTEGER NOT NULL,
	arcs VARCHAR NOT NULL,
	mass INTEGER,
	options VARCHAR NOT NULL,
	CONSTRAINT uq_fitting_design_id_key UNIQUE (design_id, "key"),
	CONSTRAINT fk_fitting_design_id FOREIGN KEY(design_id) REFERENCES design (id)
);
INSERT INTO "fitting" VALUES(1,1,1,'c-battery',2,'P F S',NULL,'[]');
INSERT INTO "fitting" VALUES(2,1,2,'pdaf',1,'',NULL,'[]');
CREATE TABLE log (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	week INTEGER NOT NULL,
	side_id INTEGER,
	ship_id INTEGER,
	ship_name VARCHAR NOT NULL,
	rule VARCHAR NOT NULL,
	dice VARCHAR NOT NULL,
	result VARCHAR NOT NULL,
	system VARCHAR,
	effect VARCHAR,
	faulty BOOLEAN NOT NULL
);
CREATE TABLE ship (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	name VARCHAR NOT NULL,
	side_id INTEGER NOT NULL,
	commissioned INTEGER NOT NULL,
	service_years INTEGER NOT NULL,
	group_id INTEGER,
	location VARCHAR,
	fuel_fp VARCHAR,
	fate VARCHAR,
	fate_week INTEGER,
	hull_damage INTEGER NOT NULL,
	by_percentage BOOLEAN NOT NULL,
	entered INTEGER NOT NULL,
	armour_damage INTEGER NOT NULL,
	source VARCHAR NOT NULL,
	CONSTRAINT fk_ship_side_id FOREIGN KEY(side_id) REFERENCES side (id),
	CONSTRAINT fk_ship_group_id FOREIGN KEY(group_id) REFERENCES task_group (id)
);
INSERT INTO "ship" VALUES(1,'Žižka',1,113511,2,1,NULL,'22/7',NULL,NULL,0,0,113516,0,'');
CREATE TABLE ship_design (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	ship_id INTEGER NOT NULL,
	from_week INTEGER NOT NULL,
	design_id INTEGER NOT NULL,
	CONSTRAINT fk_ship_design_ship_id FOREIGN KEY(ship_id) REFERENCES ship (id),
	CONSTRAINT fk_ship_design_design_id FOREIGN KEY(design_id) REFERENCES design (id)
);
INSERT INTO "ship_design" VALUES(1,1,113511,1);
CREATE TABLE side (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	name VARCHAR NOT NULL,
	berths INTEGER
);
INSERT INTO "side" VALUES(1,'Blue',NULL);
CREATE TABLE star_system (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	name VARCHAR NOT NULL,
	x INTEGER NOT NULL,
	y INTEGER NOT NULL,
	z INTEGER NOT NULL,
	is_hex BOOLEAN NOT NULL,
	sources INTEGER NOT NULL,
	avoid BOOLEAN NOT NULL
);
CREATE TABLE task_group (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	side_id INTEGER NOT NULL,
	name VARCHAR NOT NULL,
	CONSTRAINT fk_task_group_side_id FOREIGN KEY(side_id) REFERENCES side (id)
);
INSERT INTO "task_group" VALUES(1,1,'Picket');
CREATE TABLE undo_image (
	id INTEGER NOT NULL,
	step_id INTEGER NOT NULL,
	table_name VARCHAR NOT NULL,
	row_id INTEGER NOT NULL,
	subject_id INTEGER NOT NULL,
	image VARCHAR,
	CONSTRAINT pk_undo_image PRIMARY KEY (id),
	CONSTRAINT uq_undo_image_step_id_table_name_row_id UNIQUE (step_id, table_name, row_id),
	CONSTRAINT fk_undo_image_step_id FOREIGN KEY(step_id) REFERENCES undo_step (id)
);
CREATE TABLE undo_step (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	label VARCHAR NOT NULL,
	is_redo BOOLEAN NOT NULL
);
CREATE INDEX ix_design_earlier_mark_id ON design (earlier_mark_id);
CREATE INDEX ix_task_group_side_id ON task_group (side_id);
CREATE INDEX ix_ship_group_id ON ship (group_id);
CREATE INDEX ix_ship_side_id ON ship (side_id);
CREATE INDEX ix_ship_design_design_id ON ship_design (design_id);
CREATE INDEX ix_ship_design_ship_id ON ship_design (ship_id);
CREATE INDEX ix_absence_ship_id_start ON absence (ship_id, start);
CREATE INDEX ix_absence_convert_to ON absence (convert_to) WHERE convert_to IS NOT NULL;
CREATE INDEX ix_fault_ship_id ON fault (ship_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('campaign',1);
INSERT INTO "sqlite_sequence" VALUES('design',1);
INSERT INTO "sqlite_sequence" VALUES('fitting',2);
INSERT INTO "sqlite_sequence" VALUES('side',1);
INSERT INTO "sqlite_sequence" VALUES('task_group',1);
INSERT INTO "sqlite_sequence" VALUES('ship',1);
INSERT INTO "sqlite_sequence" VALUES('ship_design',1);
INSERT INTO "sqlite_sequence" VALUES('absence',19);
INSERT INTO "sqlite_sequence" VALUES('fault',1);
COMMIT;
